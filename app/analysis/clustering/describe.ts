import { columnNorms, columnOf, rowOf, total, unitVector } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { columnSums, multiply, scaleSparse, type SparseMatrix } from '../../numeric/sparse.ts';
import { type Clustering, clusterSizes } from './data.ts';

export interface RankedTerm {
  term: number;
  /** The first has 1. */
  weight: number;
}

/** A topic with fewer terms than this is filled up with those that occur beside them. */
const FEWEST_TERMS = 10;

/** Each text's dot product with a dense vector of term weights. */
export function similarities(text: SparseMatrix, topic: Float32Array): Float32Array {
  return multiply(text, { rows: topic.length, columns: 1, values: topic }).values;
}

export function leadingTerms(text: SparseMatrix, topic: Float32Array, count: number): RankedTerm[] {
  const own = topIndices(topic, count, 0);
  const ranked = own.map((term) => ({ term, weight: topic[term] / topic[own[0]] }));
  if (own.length >= FEWEST_TERMS) return ranked;
  const nearby = columnSums(
    scaleSparse(
      text,
      similarities(text, topic).map((similarity) => similarity + 1e-6),
    ),
  );
  for (const term of own) nearby[term] = 0;
  return [
    ...ranked,
    ...topIndices(nearby, FEWEST_TERMS - own.length, 0).map((term) => ({ term, weight: 0 })),
  ];
}

/** The topics of several clusters, each weighed by its size. */
export function commonTopic({ W, assigned }: Clustering, clusters: number[]): Float32Array {
  const sizes = clusterSizes(assigned, W.columns);
  const sum = new Float32Array(W.rows);
  for (const cluster of clusters) {
    unitVector(columnOf(W, cluster)).forEach((weight, term) => (sum[term] += sizes[cluster] * weight));
  }
  return unitVector(sum);
}

/** Each document's cosine with its own cluster's topic. */
export function ownSimilarities(
  { offsets, indices, values }: SparseMatrix,
  { W, assigned }: Pick<Clustering, 'W' | 'assigned'>,
): Float32Array {
  const norms = columnNorms(W);
  return Float32Array.from(assigned, (cluster, document) => {
    if (cluster < 0 || norms[cluster] === 0) return 0;
    let similarity = 0;
    for (let at = offsets[document]; at < offsets[document + 1]; at++) {
      similarity += values[at] * W.values[indices[at] * W.columns + cluster];
    }
    return similarity / norms[cluster];
  });
}

/** From 0 to 1: that cosine, times the document's share in the cluster. */
export function typicality(
  text: SparseMatrix,
  clustering: Pick<Clustering, 'W' | 'H' | 'assigned'>,
): Float32Array {
  return ownSimilarities(text, clustering).map((similarity, document) => {
    const amounts = rowOf(clustering.H, document);
    return similarity > 0 ? (similarity * amounts[clustering.assigned[document]]) / (total(amounts) || 1) : 0;
  });
}
