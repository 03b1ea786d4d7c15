import type { ImportRequest } from '../../protocol/importing.ts';
import { type Fact, FACTS, type PatentFacts } from '../../protocol/patent-facts.ts';
import { factsIn } from '../../query/patent-facts.ts';
import { publicationFingerprint } from '../../query/publications.ts';
import type { DocumentRecord, Entry, PatentDetails } from '../../protocol/records.ts';
import { listFacts } from '../../wording/patent-facts.ts';
import type { Source } from '../sources/source.ts';
import { partiesNamed } from '../tables/document-row.ts';

interface Patent extends Omit<PatentDetails, keyof PatentFacts> {
  id: string;
  title: string;
  abstract: string;
  date: number | null;
  inventors: string[];
  applicants: string[];
  cites: string[];
  /** Besides those that the id and the fields give. */
  facts: PatentFacts;
  fields: Record<string, string>;
}

export function patentRecord(patent: Patent): DocumentRecord {
  const { id, title, date, claims, family } = patent;
  return {
    kind: 'patent',
    id,
    fingerprints: [`id:${id}`, publicationFingerprint(id)],
    title,
    text: patent.abstract,
    date,
    parties: [...partiesNamed('inventor', patent.inventors), ...partiesNamed('applicant', patent.applicants)],
    cites: [...new Set(patent.cites)],
    patent: {
      ...factsIn(id, patent.fields, {}),
      ...patent.facts,
      description: patent.description || undefined,
      claims,
      classes: [...new Set(patent.classes)].filter(Boolean),
      family,
    },
    fields: Object.fromEntries(Object.entries(patent.fields).filter(([, value]) => value)),
  };
}

/** Where the source lists a patent's citations and does not count them. An empty list may only mean that it has no list. */
export function countCitations({ patent, cites }: DocumentRecord): void {
  if (patent && cites.length > 0) patent.citesCount ??= new Set(cites).size;
}

const FACT_OF: Partial<Record<Fact, keyof PatentFacts>> = {
  priority: 'priorityDate',
  filed: 'filingDate',
  status: 'status',
  familySize: 'familySize',
  cites: 'citesCount',
  citedBy: 'citedByCount',
};

/** Passes the entries on, and then says what none of their patents has. */
export async function* withGapNotices(
  entries: AsyncIterable<Entry>,
  source: Source,
  request: ImportRequest,
): AsyncGenerator<Entry> {
  let [patents, citations] = [0, 0];
  let absent = FACTS.filter((fact) => fact in FACT_OF);
  for await (const entry of entries) {
    if (entry.type === 'document') {
      const { cites, patent } = entry.document;
      patents++;
      citations += cites.length;
      absent = absent.filter((fact) => FACT_OF[fact] && patent?.[FACT_OF[fact]] === undefined);
    }
    yield entry;
  }
  if (patents === 0) return;
  if (citations === 0 && request.links.length === 0) {
    const message =
      'This export has no citations, so its patents are linked through shared inventors, applicants and classes.';
    yield { type: 'notice', source: source.path, message };
  }
  if (absent.length > 0)
    yield { type: 'notice', source: source.path, message: `This export gives no ${listFacts(absent)}.` };
}
