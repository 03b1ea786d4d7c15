// Whole texts resemble each other by genre and by author as much as by subject. Their key terms follow the subject.

import {
  addSparse,
  columnCounts,
  columnSums,
  mapEntries,
  type SparseMatrix,
  transpose,
  unitRows,
} from '../../numeric/sparse.ts';
import { nearestNeighbours } from '../neighbours.ts';
import type { Steps } from '../steps.ts';
import { MATTER_SIZE, NEIGHBOURS, type ThreadTies } from './find.ts';

/** Against a tie between whole texts. */
const TIE_WEIGHT = 2;
const STRESS = 1.5;

/** Adds ties to the threads that are nearest by their key terms. */
export function* tieByKeyTerms(tied: ThreadTies): Steps<ThreadTies> {
  const nearest = yield* nearestNeighbours(stressKeyTerms(tied.texts), NEIGHBOURS);
  const added = mapEntries(nearest, (cosine) => TIE_WEIGHT * Math.sqrt(cosine));
  return { ...tied, ties: addSparse(tied.ties, addSparse(added, transpose(added))) };
}

/** A key term, such as the name of a deal, weighs more in the texts that have it than its rarity explains. */
function stressKeyTerms(texts: SparseMatrix): SparseMatrix {
  const { rows, offsets } = texts;
  const frequencies = columnCounts(texts);
  // On this scale the typical term of a text of any length weighs 1.
  const scaled = mapEntries(texts, (value, row) => value * Math.sqrt(offsets[row + 1] - offsets[row]));
  const weights = columnSums(scaled).map((sum, term) => {
    const rarity = Math.log1p(rows / Math.max(MATTER_SIZE, frequencies[term]));
    return ((sum + 1) / (frequencies[term] + 1) / rarity) ** STRESS;
  });
  return unitRows(mapEntries(texts, (value, _, term) => value * weights[term]));
}
