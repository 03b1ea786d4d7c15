// What each chart counts, and what the source lacks for it.

import type { Patent, Publication } from '../../analysis/landscape/patents.ts';
import type { Landscape, Years } from '../../protocol/landscape.ts';
import { countIn, nounsOf } from '../../wording/families.ts';
import { formatYears } from '../../wording/landscape.ts';

interface Basis extends Pick<Landscape, 'unit' | 'topicsFrom' | 'incompleteFrom'> {
  patents: Patent[];
  /** How many publications of a document's family the project holds. */
  membersOf: (document: number) => number;
  periods?: Record<'earlier' | 'recent', Years>;
}

export function describeCharts({
  patents,
  unit,
  topicsFrom,
  incompleteFrom,
  membersOf,
  periods,
}: Basis): Landscape['notes'] {
  const [one, many] = nounsOf(unit);
  const Many = many[0].toUpperCase() + many.slice(1);
  const has = (patent: Patent, fact: keyof Publication): boolean =>
    patent.publications.some((publication) => publication[fact] !== null);
  const gap = (isAffected: (patent: Patent) => boolean, say: (which: string) => string): string[] => {
    const { length } = patents.filter(isAffected);
    if (length === 0) return [];
    return [say(length === patents.length ? `these ${many}` : countIn(unit, length))];
  };
  const dates = [
    ...gap(
      (patent) => !has(patent, 'priority') && has(patent, 'filed'),
      (which) => `The source gives no priority date for ${which}, so the filing date is used.`,
    ),
    ...gap(
      (patent) => patent.year !== null && !has(patent, 'priority') && !has(patent, 'filed'),
      (which) =>
        `The source gives no priority or filing date for ${which}, so the document’s date is used. If that is its publication, the filing was earlier.`,
    ),
    ...gap(
      ({ year }) => year === null,
      (which) => `The source gives no date for ${which}.`,
    ),
  ];
  const owners = gap(
    (patent) => patent.owners.length === 0,
    (which) => `The source names no applicant for ${which}.`,
  );
  const topics = gap(
    (patent) => patent.topics.length === 0,
    (which) =>
      topicsFrom === 'classes' ? `The source gives no class for ${which}.` : `No topic holds ${which}.`,
  );
  const hasLinks = patents.some(({ publications }) => publications.some(({ cites }) => cites.length > 0));
  const hasCounts = patents.some((patent) => has(patent, 'citedBy'));
  const since = periods?.recent[0];
  const first = patents.reduce((least, { year }) => Math.min(least, year ?? Infinity), Infinity);
  const beginsAfter = (year: number): boolean => first > year && first < Infinity;
  const startsLate = since !== undefined && beginsAfter(since - 1);
  const startsWithin = periods && beginsAfter(periods.earlier[0]);
  return {
    filings: {
      counts: `${Many} by the year of their earliest priority.${incompleteFrom === null ? '' : ` Filings from ${incompleteFrom} on, the last 18 months of the data, may not have been published yet.`}`,
      lacks: dates,
    },
    jurisdictions: {
      counts: `${Many} by the office that published them.${unit === 'family' ? ' A family counts once for each office, and only by its members in this project.' : ''}`,
      lacks: [
        ...gap(
          ({ jurisdictions }) => jurisdictions.length === 0,
          (which) => `The source gives no jurisdiction for ${which}.`,
        ),
        ...gap(
          ({ publications }) =>
            publications.some(({ document, familySize }) => (familySize ?? 0) > membersOf(document)),
          (which) =>
            `For ${which}, the source counts more members of the family than the project holds. Their offices are missing here.`,
        ),
      ],
    },
    owners: {
      counts: `${Many} of the largest owners. A ${one} counts once for each of its owners and ${topicsFrom === 'classes' ? 'classes' : 'topics'}.`,
      lacks: [...owners, ...topics],
    },
    growth: {
      counts: periods
        ? `${Many} of ${formatYears(periods.recent)} against those of ${formatYears(periods.earlier)}. Incomplete years are left out.`
        : `${Many} of recent years against those before.`,
      lacks: [
        ...(startsWithin
          ? [`These ${many} begin after ${periods.earlier[0]}, which may overstate growth.`]
          : []),
        ...dates,
        ...owners,
        ...topics,
      ],
    },
    newcomers: {
      counts: `Owners whose first filing among these is ${since === undefined ? 'recent' : `of ${since} or later`}. A new name or spelling of an old owner shows here too, until it is merged.`,
      lacks: [
        ...(startsLate
          ? [`None of these ${many} is from before ${since}, so no owner can be told to be new.`]
          : []),
        ...dates,
        ...owners,
      ],
    },
    citations: {
      counts: `${Many} of the row that cite at least one of the column, both among these.${unit === 'family' ? ' Citations within a family do not count.' : ''}`,
      lacks: hasLinks
        ? [...owners, ...topics]
        : [
            hasCounts
              ? 'The source counts citations, but names none that leads to a patent of this project. Import a table of citations to see who cites whom.'
              : 'The source names no citation that leads to a patent of this project.',
          ],
    },
    'key-patents': {
      counts: `${Many} by citations received, as a multiple of the mean of the project’s ${many} of about the same age.${unit === 'family' && hasCounts ? ' A family has the count of its most cited publication.' : ''}`,
      lacks: [
        ...gap(
          (patent) => !has(patent, 'citedBy'),
          (which) =>
            `The source gives no count of citations for ${which}, so only those from within the project count.`,
        ),
        ...gap(
          ({ year }) => year === null,
          (which) => `The source gives no date, and so no age, for ${which}.`,
        ),
      ],
    },
  };
}
