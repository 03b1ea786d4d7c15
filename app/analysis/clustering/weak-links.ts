// Where documents have few links, their nearest neighbours in the text stand in for the missing ones.

import { total } from '../../numeric/dense.ts';
import {
  addSparse,
  fromEntries,
  mapEntries,
  rowSums,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import type { Steps } from '../steps.ts';
import { type ThreadTies, tieThreads } from '../topics/find.ts';
import { type Data, itemCount } from './data.ts';
import { linkDegrees } from './weighting.ts';

/** Links are weak where the average document lacks more than this share of one link. */
const WEAK = 0.5;
/** Without any links, a document's neighbours together weigh as much as this many citations. */
const NEIGHBOUR_WEIGHT = 4;
/** Makes a tie about the square of its cosine, so that distant neighbours do not blur related subjects. */
const SHARPNESS = 4;

/** Finds `ties` itself if they are needed and not given, and returns them for the tree to use. */
export function* strengthenLinks(
  data: Data,
  threads: Int32Array,
  ties?: ThreadTies,
): Steps<{ data: Data; ties?: ThreadTies }> {
  const lacking = total(linkDegrees(data).map((degree) => Math.max(0, 1 - degree)));
  if (lacking <= WEAK * itemCount(data)) return { data, ties };
  ties ??= yield* tieThreads(data, threads);
  const neighbours = documentTies(ties);
  const scale = (NEIGHBOUR_WEIGHT * lacking) / (total(rowSums(neighbours)) || 1);
  const scaled = mapEntries(neighbours, (weight) => weight * scale);
  return { data: { ...data, citations: addSparse(data.citations, scaled) }, ties };
}

/** Each document is tied to one member of each thread that its own is tied to, so long threads cost no more. */
function documentTies({ threads, ties: { offsets, indices, values } }: ThreadTies): SparseMatrix {
  const members = Map.groupBy(threads.keys(), (row) => threads[row]);
  const [rows, columns, weights]: number[][] = [[], [], []];
  threads.forEach((thread, row) => {
    for (let at = offsets[thread]; at < offsets[thread + 1]; at++) {
      const others = members.get(indices[at]) ?? [];
      rows.push(row);
      columns.push(others[row % others.length]);
      weights.push(values[at] ** SHARPNESS);
    }
  });
  const directed = fromEntries(threads.length, threads.length, rows, columns, weights);
  return addSparse(directed, transpose(directed));
}
