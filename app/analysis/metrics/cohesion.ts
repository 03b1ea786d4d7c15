// How good clusters are where no classes are known.

import { total } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';

/** The weight of each cluster's links, and of those among them that stay inside it. */
interface Volumes {
  all: Float64Array;
  inside: Float64Array;
}

/**
 * The normalised pointwise mutual information of each two keywords of a topic, from −1 for never in one document
 * to 1 for never apart, averaged within topics and then over them. `postings` is terms × documents.
 */
export function coherence(postings: SparseMatrix, topics: number[][]): number | null {
  const { columns: documents, offsets, indices } = postings;
  const documentsOf = (term: number): Int32Array => indices.subarray(offsets[term], offsets[term + 1]);
  const association = (first: Int32Array, second: Int32Array): number => {
    const both = countCommon(first, second) / documents;
    if (both === 0 || both === 1) return both === 0 ? -1 : 1;
    return Math.log((both * documents ** 2) / (first.length * second.length)) / -Math.log(both);
  };
  const ofTopic = (terms: number[]): number | null =>
    mean(
      terms.flatMap((term, at) =>
        terms.slice(0, at).map((other) => association(documentsOf(term), documentsOf(other))),
      ),
    );
  return mean(topics.flatMap((terms) => ofTopic(terms) ?? []));
}

/** The mean share of a cluster's citations that leave it. `links` is symmetric, and a cluster of −1 is none. */
export function graphCut(
  { rows, offsets, indices, values }: SparseMatrix,
  clusters: Int32Array,
  k: number,
): number | null {
  const [all, inside] = [new Float64Array(k), new Float64Array(k)];
  for (let item = 0; item < rows; item++) {
    const cluster = clusters[item];
    for (let at = offsets[item]; cluster >= 0 && at < offsets[item + 1]; at++) {
      all[cluster] += values[at];
      if (clusters[indices[at]] === cluster) inside[cluster] += values[at];
    }
  }
  return meanCut({ all, inside });
}

/** The same for the graph MᵀDv⁻¹M without its diagonal, which is never formed. M is vertices × items. */
export function hypergraphCut(
  { rows, offsets, indices, values }: SparseMatrix,
  clusters: Int32Array,
  k: number,
): number | null {
  const [all, inside, mass] = [new Float64Array(k), new Float64Array(k), new Float64Array(k)];
  for (let vertex = 0; vertex < rows; vertex++) {
    const [start, end] = [offsets[vertex], offsets[vertex + 1]];
    const degree = total(values.subarray(start, end));
    for (let at = start; at < end; at++) {
      const cluster = clusters[indices[at]];
      if (cluster < 0) continue;
      all[cluster] += (values[at] * (degree - values[at])) / degree;
      inside[cluster] += (2 * values[at] * mass[cluster]) / degree;
      mass[cluster] += values[at];
    }
    mass.fill(0);
  }
  return meanCut({ all, inside });
}

function meanCut({ all, inside }: Volumes): number | null {
  return mean(
    [...all].flatMap((volume, cluster) => (volume > 0 ? Math.max(0, 1 - inside[cluster] / volume) : [])),
  );
}

function mean(values: number[]): number | null {
  return values.length > 0 ? total(values) / values.length : null;
}

/** Of two ascending lists. */
function countCommon(left: Int32Array, right: Int32Array): number {
  let count = 0;
  for (let l = 0, r = 0; l < left.length && r < right.length;) {
    const difference = left[l] - right[r];
    if (difference === 0) count++;
    if (difference <= 0) l++;
    if (difference >= 0) r++;
  }
  return count;
}
