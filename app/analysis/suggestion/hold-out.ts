import { filterEntries, selectColumns, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import type { Data } from '../clustering/data.ts';
import { tfidf } from '../tfidf.ts';
import type { Opening } from './openings.ts';
import { type TfidfIndex, buildTfidfIndex } from './tfidf-index.ts';

/** What the factors are fitted to. `incidence` stands in for the citations where there are none. */
export interface FactorInput {
  tfidfIndex: TfidfIndex;
  incidence: SparseMatrix;
  /** One for each document, or none where nothing cites. */
  openings: Opening[];
}

/** A corpus as it would be if some documents had not been written yet. */
export interface HoldOut {
  rest: FactorInput;
  /** Row of `rest` to its row in the whole. */
  kept: Int32Array;
  /** held × terms, weighed as new texts would be. */
  texts: SparseMatrix;
  /** Of the held documents. */
  openings: Opening[];
  /** held × rest: the citations to be found. Those within a family do not count. */
  answers: Pick<TfidfIndex, 'citations' | 'citers' | 'links'>;
  /** The rows of `rest` that are in a held document's own family. */
  relatives(held: number): number[];
}

export function dataOf({ tfidfIndex, incidence }: FactorInput): Data {
  return { text: tfidfIndex.text, citations: tfidfIndex.links, incidence };
}

/** `held` must ascend. Nothing of them is left in `rest`: no word weight, no link and no degree. */
export function holdOut({ tfidfIndex: whole, incidence, openings }: FactorInput, held: Int32Array): HoldOut {
  const isHeld = new Set(held);
  const kept = Int32Array.from(whole.groups.keys()).filter((row) => !isHeld.has(row));
  const tfidfIndex = buildTfidfIndex({
    counts: selectRows(whole.counts, kept),
    citations: selectColumns(selectRows(whole.citations, kept), kept),
    groups: kept.map((row) => whole.groups[row]),
    dates: Float64Array.from(kept, (row) => whole.dates[row]),
  });
  const families = Map.groupBy(kept.keys(), (row) => tfidfIndex.groups[row]);
  const toRest = (links: SparseMatrix): SparseMatrix =>
    filterEntries(
      selectColumns(selectRows(links, held), kept),
      (_, row, column) => whole.groups[held[row]] !== tfidfIndex.groups[column],
    );
  return {
    rest: {
      tfidfIndex,
      incidence: selectColumns(incidence, kept),
      openings: openings.filter((_, row) => !isHeld.has(row)),
    },
    openings: openings.filter((_, row) => isHeld.has(row)),
    kept,
    texts: tfidf(selectRows(whole.counts, held), tfidfIndex.idf),
    answers: { citations: toRest(whole.citations), citers: toRest(whole.citers), links: toRest(whole.links) },
    relatives: (row) => families.get(whole.groups[held[row]]) ?? [],
  };
}
