/** What a source says of a patent besides its text. Whatever it does not say is absent, never zero or empty. */
export interface PatentFacts {
  /** The earliest. In milliseconds since 1970, as is `filingDate`; the publication date is the document's own. */
  priorityDate?: number;
  filingDate?: number;
  /** The office's two letters, such as `EP`. */
  jurisdiction?: string;
  /** The kind code, such as `B2`. */
  kind?: string;
  /** The legal status, in lower case, such as `active`. */
  status?: string;
  /** Of the simple family, inside the corpus or not. */
  familySize?: number;
  /** Patents that it cites and that cite it, inside the corpus or not. */
  citesCount?: number;
  citedByCount?: number;
  /** Office and serial without separators, kind or date, such as `US22552194`. */
  priorityNumbers?: string[];
  /** Spelt as priority numbers are. */
  applicationNumber?: string;
}

/** Facts that are filtered by their value, by a range of days, and by a range of counts. */
export const CODE_FACTS = ['jurisdiction', 'kind', 'status'] as const;
export const DATE_FACTS = ['priority', 'filed'] as const;
export const COUNT_FACTS = ['familySize', 'cites', 'citedBy'] as const;

/** Each is the name of a filter's leaf and of a facet. */
export const FACTS = [...DATE_FACTS, ...CODE_FACTS, ...COUNT_FACTS] as const;

export type Fact = (typeof FACTS)[number];
export type CodeFact = (typeof CODE_FACTS)[number];
export type DateFact = (typeof DATE_FACTS)[number];
export type CountFact = (typeof COUNT_FACTS)[number];

/** The facts as lists show them and filters see them. Null where unknown. */
export interface PatentRow
  extends Record<CodeFact, string | null>, Record<DateFact | CountFact, number | null> {
  /** Counts that no source gives, and that are those within the project. */
  countedHere: CountFact[];
}

/** Of the patents among some documents, how many have each fact. */
export interface Coverage {
  patents: number;
  known: Record<Fact, number>;
  /** Of those, how many have only the count within the project. */
  countedHere: Record<CountFact, number>;
}

export const PATENT_ORDERS = [
  'most-cited',
  'most-citing',
  'largest-family',
  'earliest-priority',
  'latest-priority',
  'earliest-filing',
  'latest-filing',
  'jurisdiction',
  'kind',
  'status',
] as const;
export type PatentOrder = (typeof PATENT_ORDERS)[number];

export const ORDERED_BY: Record<PatentOrder, { fact: Fact; descending: boolean }> = {
  'most-cited': { fact: 'citedBy', descending: true },
  'most-citing': { fact: 'cites', descending: true },
  'largest-family': { fact: 'familySize', descending: true },
  'earliest-priority': { fact: 'priority', descending: false },
  'latest-priority': { fact: 'priority', descending: true },
  'earliest-filing': { fact: 'filed', descending: false },
  'latest-filing': { fact: 'filed', descending: true },
  jurisdiction: { fact: 'jurisdiction', descending: false },
  kind: { fact: 'kind', descending: false },
  status: { fact: 'status', descending: false },
};

export function isOneOf<Name extends string>(names: readonly Name[], name: string): name is Name {
  return names.includes(name as Name);
}

/** A record with an entry for each of the names. */
export function recordOf<Name extends string, Value>(
  names: readonly Name[],
  valueOf: (name: Name) => Value,
): Record<Name, Value> {
  return Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Record<Name, Value>;
}
