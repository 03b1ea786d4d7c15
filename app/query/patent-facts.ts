/** The facts of a patent in its number and its named columns, whichever export they come from. */
import type { PatentFacts } from '../protocol/patent-facts.ts';
import { parsePublication } from './publications.ts';

/** Letters and digits of the usual names of each fact's column, the likeliest first. */
const NAMES: Record<keyof PatentFacts, string> = {
  priorityDate: 'earliestprioritydate prioritydate',
  filingDate: 'applicationdate filingdate filingcreationdate',
  jurisdiction: 'jurisdiction',
  kind: 'kind kindcode',
  status: 'legalstatus status',
  familySize: 'simplefamilysize familysize',
  citesCount: 'citespatentcount',
  citedByCount: 'citedbypatentcount',
  priorityNumbers: 'prioritynumbers',
  applicationNumber: 'applicationnumber',
};

/** `US 22552194 A 19940411` as `US22552194`. */
export function filingNumber(text: string): string {
  return text
    .toUpperCase()
    .replace(/(?<=\d.*)(?:\s+[A-Z]\d?)?(?:\s+(?:18|19|20)\d{6})?\s*$/, '')
    .replace(/[^A-Z\d]/g, '');
}

export function factsIn(
  id: string,
  fields: Record<string, string>,
  readDate: (cell: string) => number | null,
): PatentFacts {
  const cells = new Map(
    Object.entries(fields).map(([name, cell]) => [name.toLowerCase().replace(/[^a-z\d]/g, ''), cell]),
  );
  const cell = (fact: keyof PatentFacts): string =>
    NAMES[fact]
      .split(' ')
      .map((name) => cells.get(name))
      .find(Boolean) ?? '';
  const count = (fact: keyof PatentFacts): number | undefined =>
    /^\d+$/.test(cell(fact)) ? Number(cell(fact)) : undefined;
  const publication = parsePublication(id);
  return {
    priorityDate: readDate(cell('priorityDate')) ?? undefined,
    filingDate: readDate(cell('filingDate')) ?? undefined,
    jurisdiction: cell('jurisdiction') || publication?.office,
    kind: cell('kind') || publication?.kind || undefined,
    status: cell('status').toLowerCase() || undefined,
    familySize: count('familySize'),
    citesCount: count('citesCount'),
    citedByCount: count('citedByCount'),
    priorityNumbers: cell('priorityNumbers')
      .split(/[;|\n]/)
      .map(filingNumber)
      .filter(Boolean),
    applicationNumber: filingNumber(cell('applicationNumber')) || undefined,
  };
}
