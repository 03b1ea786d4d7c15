import { z } from 'zod';
import type { ProjectService } from '../project/service.ts';
import type { Filter } from '../protocol/filter.ts';
import { FACTS, type PatentRow } from '../protocol/patent-facts.ts';
import { formatDay } from '../wording/format.ts';
import { describeFact, FACT_NAMES } from '../wording/patent-facts.ts';

const range = (label: string, help: string): z.ZodOptional<z.ZodString> =>
  z.string().optional().meta({ label, help });
const list = (label: string, help: string): z.ZodOptional<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).optional().meta({ label, help });

export const factFlags = z.object({
  priority: range(
    'Priority',
    'Only patents whose earliest priority date is in this range, such as 2010..2015.',
  ),
  filed: range('Filed', 'Only patents filed in this range, such as 2010 or 2010-06-30..'),
  jurisdiction: list('Jurisdiction', 'Only patents of this office, such as EP; with several, any of them.'),
  kind: list('Kind', 'Only patents with this kind code, such as B2; with several, any of them.'),
  status: list('Status', 'Only patents with this legal status; with several, any of them.'),
  familySize: range('Family size', 'Only patents whose family has so many members, such as 5..'),
  cites: range('Cites', 'Only patents that cite so many others, such as 1..10.'),
  citedBy: range('Cited by', 'Only patents that so many others cite, such as 20..'),
  where: list(
    'Where',
    'Only documents with a value in another column, as "Type=Granted Patent"; with several, all.',
  ),
});

/** Each of them must hold. */
export async function readFactConditions(
  project: ProjectService,
  given: z.infer<typeof factFlags>,
): Promise<Filter[]> {
  const conditions: Filter[] = [];
  for (const on of FACTS) {
    const typed = [given[on] ?? []]
      .flat()
      .flatMap((text) => (Array.isArray(given[on]) ? text.split(',') : text));
    const any = await Promise.all(typed.map((text) => project.call('documents.condition', { on, text })));
    conditions.push(...(any.length > 1 ? [{ any }] : any));
  }
  for (const text of given.where ?? [])
    conditions.push(await project.call('documents.condition', { on: 'column', text }));
  return conditions;
}

/** Named as the columns of an export are. Nothing for a document that is no patent. */
export function factsAsJson(patent: PatentRow | null): Record<string, string | number | null> {
  if (!patent) return {};
  return {
    priority_date: formatDay(patent.priority) || null,
    filing_date: formatDay(patent.filed) || null,
    jurisdiction: patent.jurisdiction,
    kind: patent.kind,
    status: patent.status,
    family_size: patent.familySize,
    cites: patent.cites,
    cited_by: patent.citedBy,
  };
}

export function describeFacts(patent: PatentRow | null): string {
  if (!patent) return '';
  return FACTS.filter((fact) => patent[fact] !== null)
    .map((fact) => `${FACT_NAMES[fact].title} ${describeFact(patent, fact)}`)
    .join(' · ');
}
