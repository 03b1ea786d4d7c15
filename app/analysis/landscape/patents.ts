import type { Dimension, Slice } from '../../protocol/landscape.ts';

/** What a landscape knows of one document. Dates are in milliseconds. */
export interface Publication extends Record<Dimension, string[]> {
  document: number;
  /** The same for all that count as one. */
  family: number;
  priority: number | null;
  filed: number | null;
  published: number | null;
  /** The source's own counts. */
  familySize: number | null;
  citedBy: number | null;
  /** Documents of the project. */
  cites: number[];
}

/** What a landscape counts: a family, or a publication by itself. */
export interface Patent extends Record<Dimension, string[]> {
  publications: Publication[];
  /** Of the earliest priority, or else of the earliest filing or publication. */
  year: number | null;
  /** Each of the others once. Citations within a family do not count. */
  cites: Patent[];
  citedBy: Patent[];
}

export function earliestYear(dates: (number | null)[]): number | null {
  const known = dates.filter((date) => date !== null);
  return known.length === 0 ? null : new Date(known.reduce((a, b) => Math.min(a, b))).getUTCFullYear();
}

function toPatent(publications: Publication[]): Patent {
  const union = (dimension: Dimension): string[] => [
    ...new Set(publications.flatMap((publication) => publication[dimension])),
  ];
  return {
    publications,
    year: earliestYear(publications.map(({ priority, filed, published }) => priority ?? filed ?? published)),
    owners: union('owners'),
    topics: union('topics'),
    jurisdictions: union('jurisdictions'),
    cites: [],
    citedBy: [],
  };
}

export function byDocument(patents: Patent[]): Map<number, Patent> {
  return new Map(patents.flatMap((patent) => patent.publications.map(({ document }) => [document, patent])));
}

/** Keeps the citations that have both ends among the publications. */
export function foldFamilies(publications: Publication[]): Patent[] {
  const patents = [...Map.groupBy(publications, ({ family }) => family).values()].map(toPatent);
  const patentOf = byDocument(patents);
  for (const patent of patents) {
    const cited = patent.publications.flatMap(({ cites }) => cites.flatMap((id) => patentOf.get(id) ?? []));
    patent.cites = [...new Set(cited)].filter((other) => other !== patent);
    for (const other of patent.cites) other.citedBy.push(patent);
  }
  return patents;
}

export function documentsOf(patents: Patent[]): Int32Array {
  return Int32Array.from(
    patents.flatMap(({ publications }) => publications.map(({ document }) => document)),
  ).sort();
}

function hasAll(patent: Patent, values: Slice['has'] = {}): boolean {
  return Object.entries(values).every(([dimension, id]) => patent[dimension as Dimension].includes(id));
}

export function select(patents: Patent[], { has, cites, years, documents }: Slice): Patent[] {
  const isInYears = ({ year }: Patent): boolean =>
    years ? year !== null && year >= years[0] && year <= years[1] : years === undefined || year === null;
  return patents.filter(
    (patent) =>
      isInYears(patent) &&
      (!documents || patent.publications.some(({ document }) => documents.includes(document))) &&
      hasAll(patent, has) &&
      (!cites || patent.cites.some((cited) => hasAll(cited, cites))),
  );
}
