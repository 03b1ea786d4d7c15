import { columnsOf, fromColumns, largest, rowOf, unitVector } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { columnSums, scaleSparse, selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { dropEmpty } from './arrange.ts';
import type { Clustering } from './data.ts';
import { ownSimilarities, similarities } from './describe.ts';

export interface Seed {
  /** 1 × terms, of unit length or empty. */
  words: SparseMatrix;
  documents: number[];
}

const SEED_ROUNDS = 4;
/** The best matches of seed words join their cluster however well they fit their old one. */
const SURE_MATCHES = 3;
const SURE_SHARE = 0.75;
/** The cosine to beat for a document that has no cluster, or next to nothing in common with it. */
const WEAKEST_RIVAL = 0.05;

/** A new cluster around the seed. It takes the documents that are nearer to its topic than to their own. */
export function seedCluster(text: SparseMatrix, clustering: Clustering, seed: Seed): Clustering {
  const { W, H, tree } = clustering;
  const { topic, shares } = growTopic(text, ownSimilarities(text, clustering), seed);
  const strengths = shares.map((_, item) => largest(rowOf(H, item)) || 1);
  const assigned = clustering.assigned.map((cluster, item) => (shares[item] > 0.5 ? H.columns : cluster));
  const remaining = columnsOf(H).map((column) => column.map((amount, item) => amount * (1 - shares[item])));
  return dropEmpty({
    W: fromColumns(W.rows, [...columnsOf(W), topic]),
    H: fromColumns(H.rows, [...remaining, shares.map((share, item) => share * strengths[item])]),
    assigned,
    stability: [...clustering.stability, null],
    details: {},
    tree: tree && { children: [tree, { cluster: H.columns, children: [] }] },
  });
}

/** The topic is half the seed and half its members, so it widens without drifting off. */
function growTopic(
  text: SparseMatrix,
  rivals: Float32Array,
  seed: Seed,
): { topic: Float32Array; shares: Float32Array } {
  const direction = (rows: SparseMatrix): Float32Array => unitVector(Float32Array.from(columnSums(rows)));
  const between = (left: Float32Array, right: Float32Array): Float32Array =>
    unitVector(left.map((weight, term) => weight + right[term]));
  const words = direction(seed.words);
  const anchor = between(words, direction(selectRows(text, seed.documents)));
  const sure = [...seed.documents, ...topIndices(similarities(text, words), SURE_MATCHES, 0)];
  let topic = anchor;
  let shares = new Float32Array();
  for (let round = 0; round < SEED_ROUNDS; round++) {
    shares = similarities(text, topic).map(
      (own, item) => own ** 2 / (own ** 2 + Math.max(rivals[item], WEAKEST_RIVAL) ** 2),
    );
    for (const item of sure) shares[item] = Math.max(shares[item], SURE_SHARE);
    topic = between(
      anchor,
      direction(
        scaleSparse(
          text,
          shares.map((share) => (share > 0.5 ? share : 0)),
        ),
      ),
    );
  }
  return { topic, shares };
}
