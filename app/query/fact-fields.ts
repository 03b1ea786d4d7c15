// The fields of a query, and the facets, that stand for a patent's facts or a table's other columns.

import type { Count } from '../protocol/documents.ts';
import type { ColumnValue, Filter } from '../protocol/filter.ts';
import {
  CODE_FACTS,
  type CountFact,
  DATE_FACTS,
  type DateFact,
  type Fact,
  isOneOf,
} from '../protocol/patent-facts.ts';
import { describeCondition, describeDayRange, endsOfDays } from '../wording/patent-facts.ts';
import type { Field } from './fields.ts';
import { COUNTS_ADVICE, DAYS_ADVICE, readCountRange, readDayRange } from './ranges.ts';

export const FACT_OF_FIELD = {
  priority: 'priority',
  filed: 'filed',
  jurisdiction: 'jurisdiction',
  kind: 'kind',
  status: 'status',
  'family-size': 'familySize',
  cites: 'cites',
  'cited-by': 'citedBy',
} satisfies Partial<Record<Field, Fact>>;

export function factOf(field: string | undefined): Fact | undefined {
  return Object.entries(FACT_OF_FIELD).find(([name]) => name === field)?.[1];
}

/** For a typed value or that of a facet. Undefined where it is not the range that the fact takes. */
export function leafOf(fact: Fact, text: string): Filter | undefined {
  if (isOneOf(CODE_FACTS, fact)) return { [fact]: text };
  const range = isOneOf(DATE_FACTS, fact) ? readDayRange(text) : readCountRange(text);
  return range && { [fact]: range };
}

/** A node's range as it would be typed. Empty where it has none. */
export function typedRange(node: Filter, fact: DateFact | CountFact): string {
  const [first = '', last = ''] = isOneOf(DATE_FACTS, fact)
    ? endsOfDays(node[fact] ?? {})
    : [node[fact]?.min?.toString(), node[fact]?.max?.toString()];
  return first === last ? first : `${first}..${last}`;
}

export function adviceFor(fact: Fact): string {
  return isOneOf(DATE_FACTS, fact) ? DAYS_ADVICE : COUNTS_ADVICE;
}

/** A facet's value, or a typed one, in words. */
export function describeValue(fact: Fact, text: string): string {
  return describeCondition(leafOf(fact, text) ?? {}, fact) ?? text;
}

/** Years and ranges, ascending. Undefined for codes, which have no order of their own. */
export function inNaturalOrder(fact: Fact, counts: Count<string>[]): Count<string>[] | undefined {
  if (isOneOf(CODE_FACTS, fact)) return undefined;
  return counts.toSorted((a, b) => parseInt(a.value) - parseInt(b.value));
}

/** `Type=Granted Patent`. */
export function readColumnValue(text: string): ColumnValue | undefined {
  const [, name = '', value = ''] = (/^([^=]*)=(.*)$/s.exec(text) ?? []).map((part) => part.trim());
  return name && value ? { name, value } : undefined;
}

export function problemWithFact(field: Field, text: string): string | undefined {
  const fact = field === 'published' ? 'filed' : factOf(field);
  if (fact && !leafOf(fact, text))
    return `is not a range. ${adviceFor(fact)}; or put “${field}” and what follows in quotes to search for it as text.`;
  if (field === 'column' && !readColumnValue(text))
    return 'needs a column and a value, as in column:"Type=Granted Patent".';
  return undefined;
}

/** Undefined for any other field. */
export function describeFactValue(field: Field | undefined, text: string): string | undefined {
  const column = field === 'column' ? readColumnValue(text) : undefined;
  if (column) return `“${column.value}” in the column “${column.name}”`;
  if (field === 'published') return describeDayRange(readDayRange(text) ?? {});
  const fact = factOf(field);
  return fact && !isOneOf(CODE_FACTS, fact) ? describeValue(fact, text) : undefined;
}
