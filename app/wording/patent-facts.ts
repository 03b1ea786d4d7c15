import type { CountRange, DayRange, Filter } from '../protocol/filter.ts';
import {
  CODE_FACTS,
  COUNT_FACTS,
  type Coverage,
  DATE_FACTS,
  type Fact,
  FACTS,
  isOneOf,
  type PatentOrder,
  type PatentRow,
} from '../protocol/patent-facts.ts';
import { formatCount, formatDay } from './format.ts';

const AND = new Intl.ListFormat('en-GB');

/** As a heading, and within a sentence. */
export const FACT_NAMES: Record<Fact, { title: string; noun: string }> = {
  priority: { title: 'Priority', noun: 'priority date' },
  filed: { title: 'Filed', noun: 'filing date' },
  jurisdiction: { title: 'Jurisdiction', noun: 'jurisdiction' },
  kind: { title: 'Kind', noun: 'kind code' },
  status: { title: 'Status', noun: 'legal status' },
  familySize: { title: 'Family size', noun: 'family size' },
  cites: { title: 'Cites', noun: 'count of citations made' },
  citedBy: { title: 'Cited by', noun: 'count of citations received' },
};

export const ORDER_NAMES: Record<PatentOrder, string> = {
  'most-cited': 'Most cited',
  'most-citing': 'Most citing',
  'largest-family': 'Largest family',
  'earliest-priority': 'Earliest priority',
  'latest-priority': 'Latest priority',
  'earliest-filing': 'Earliest filing',
  'latest-filing': 'Latest filing',
  jurisdiction: 'By jurisdiction',
  kind: 'By kind',
  status: 'By status',
};

function describeEnds(first: string | undefined, last: string | undefined, [more, less]: string[]): string {
  if (first === undefined) return last === undefined ? 'known' : `${last} or ${less}`;
  if (last === undefined) return `${first} or ${more}`;
  return first === last ? first : `${first} to ${last}`;
}

/** The first and the last day, or only their years where the range holds whole years. */
export function endsOfDays({ since, until }: DayRange): (string | undefined)[] {
  const isYears = [since, until].every((end) => end === undefined || formatDay(end).endsWith('-01-01'));
  return [since, until === undefined ? until : until - 1].map((day) =>
    day === undefined ? day : formatDay(day).slice(0, isYears ? 4 : undefined),
  );
}

export function describeDayRange(range: DayRange): string {
  const [first, last] = endsOfDays(range);
  return describeEnds(first, last, ['later', 'earlier']);
}

export function describeCountRange({ min, max }: CountRange): string {
  return describeEnds(min?.toString(), max?.toString(), ['more', 'fewer']);
}

/** What a filter's node asks of a fact, if anything. */
export function describeCondition(node: Pick<Filter, Fact>, fact: Fact): string | undefined {
  if (isOneOf(DATE_FACTS, fact)) return node[fact] && describeDayRange(node[fact]);
  return isOneOf(CODE_FACTS, fact) ? node[fact] : node[fact] && describeCountRange(node[fact]);
}

/** Empty where it is unknown. */
export function formatFact(row: PatentRow, fact: Fact): string {
  if (isOneOf(DATE_FACTS, fact)) return formatDay(row[fact]);
  if (isOneOf(CODE_FACTS, fact)) return row[fact] ?? '';
  return row[fact] === null ? '' : formatCount(row[fact]);
}

/** With where a count comes from, if not from the export. */
export function describeFact(row: PatentRow, fact: Fact): string {
  const isCounted = isOneOf(COUNT_FACTS, fact) && row.countedHere.includes(fact);
  return formatFact(row, fact) + (isCounted ? ' in this project' : '');
}

export function listFacts(facts: Fact[]): string {
  return new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    facts.map((fact) => FACT_NAMES[fact].noun),
  );
}

/** What none of the patents has, and what only some have. Empty where all have everything. */
export function describeCoverage({ patents, known, countedHere }: Coverage): string {
  if (patents === 0) return '';
  const absent = FACTS.filter((fact) => known[fact] === 0);
  const partial = FACTS.filter((fact) => known[fact] > 0 && known[fact] < patents).map(
    (fact) => `the ${FACT_NAMES[fact].noun} of ${formatCount(patents - known[fact])}`,
  );
  const counted = COUNT_FACTS.filter((fact) => countedHere[fact] > 0).map(
    (fact) =>
      `“${FACT_NAMES[fact].title}”${countedHere[fact] < patents ? ` for ${formatCount(countedHere[fact])}` : ''}`,
  );
  return [
    absent.length > 0 && `The sources of these patents give no ${listFacts(absent)}.`,
    partial.length > 0 &&
      `Among ${formatCount(patents, 'publication')}, the sources lack ${AND.format(partial)}.`,
    counted.length > 0 &&
      `For want of a source’s figure, only this project is counted in ${AND.format(counted)}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
