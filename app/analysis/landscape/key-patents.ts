import { byDocument, earliestYear, type Patent, type Publication } from './patents.ts';

/** A year with fewer patents borrows from the years around it. */
const LEAST_PEERS = 30;

export interface Impact {
  patent: Patent;
  /** Its most cited publication. */
  document: number;
  year: number;
  citations: number;
  expected: number;
  ratio: number;
}

/** Sums would count twice whoever cites two members, so a family has the source's count of its most cited. */
function citationsOf({ publications, citedBy }: Patent): number {
  return publications.reduce((most, publication) => Math.max(most, publication.citedBy ?? 0), citedBy.length);
}

/** Nothing can be cited before it is published. */
function firstPublished({ publications, year }: Patent): number | null {
  return earliestYear(publications.map(({ published }) => published)) ?? year;
}

/** By year: the mean citations of its patents. At least 1, or one citation would make a young patent stand out. */
function expectedByYear(patents: Patent[]): Map<number, number> {
  const cohorts = [...Map.groupBy(patents, firstPublished)].flatMap(([year, members]) =>
    year === null
      ? []
      : { year, size: members.length, sum: members.reduce((sum, patent) => sum + citationsOf(patent), 0) },
  );
  const meanAround = (year: number): number => {
    const byDistance = Map.groupBy(cohorts, (cohort) => Math.abs(cohort.year - year));
    let [size, sum] = [0, 0];
    for (const [, equallyFar] of [...byDistance].sort(([a], [b]) => a - b)) {
      if (size >= LEAST_PEERS) break;
      for (const cohort of equallyFar) [size, sum] = [size + cohort.size, sum + cohort.sum];
    }
    return sum / size;
  };
  return new Map(cohorts.map(({ year }) => [year, Math.max(1, meanAround(year))]));
}

/** The cited among `chosen`, best first. Citations and peers are those of `all`, so a filter changes no score. */
export function rankByImpact(chosen: Patent[], all: Patent[]): Impact[] {
  const [whole, means] = [byDocument(all), expectedByYear(all)];
  const links = new Map<number, number>();
  for (const { publications } of all)
    for (const cited of publications.flatMap(({ cites }) => cites))
      links.set(cited, (links.get(cited) ?? 0) + 1);
  const received = ({ document, citedBy }: Publication): number =>
    Math.max(citedBy ?? 0, links.get(document) ?? 0);
  return chosen
    .flatMap((patent) => {
      const { document } = patent.publications.reduce((best, next) =>
        received(next) > received(best) ? next : best,
      );
      const family = whole.get(document) ?? patent;
      const [year, citations] = [firstPublished(family), citationsOf(family)];
      if (year === null || citations === 0) return [];
      const expected = means.get(year) ?? 1;
      return { patent, document, year, citations, expected, ratio: citations / expected };
    })
    .sort((a, b) => b.ratio - a.ratio || b.citations - a.citations);
}
