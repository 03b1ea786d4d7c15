import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { addSparse, type SparseMatrix, undirected, unitRows } from '../../numeric/sparse.ts';
import { nearestNeighbours } from '../neighbours.ts';
import { reportingAs, type Steps } from '../steps.ts';
import { type Data, itemCount, selectItems, type Settings } from './data.ts';
import { clusterFlat } from './flat.ts';

export interface Choice {
  k: number;
  scores: { k: number; score: number }[];
}

const CANDIDATES = [2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 32, 40];
const SAMPLE_SIZE = 4000;
const NEIGHBOURS = 10;
/** Fewer clusters win unless more of them score better by this share. */
const WORTHWHILE_GAIN = 0.01;

/** Fits each candidate to a sample, and scores it by its modularity on the graph of similar and cited texts. */
export function* chooseK(data: Data, settings: Settings): Steps<Choice> {
  const sample = selectItems(data, sampleIndices(itemCount(data), SAMPLE_SIZE, createRandom(settings.seed)));
  const items = itemCount(sample);
  const graph = yield* neighbourGraph(sample);
  const candidates = CANDIDATES.filter((k) => k <= Math.max(Math.min(2, items), Math.sqrt(items)));
  const scores: Choice['scores'] = [];
  for (const k of candidates) {
    const progress = {
      stage: 'Choosing the number of clusters',
      done: scores.length,
      total: candidates.length,
    };
    const { assigned } = yield* reportingAs(
      progress,
      clusterFlat(sample, { ...settings, k, starts: 1, solver: 'hals' }),
    );
    scores.push({ k, score: modularity(graph, assigned, k) });
  }
  const best = Math.max(...scores.map(({ score }) => score));
  return { k: scores.find(({ score }) => score >= best - WORTHWHILE_GAIN * Math.abs(best))?.k ?? 1, scores };
}

/** People have no text of their own, so theirs are those who share their documents. */
function* neighbourGraph({ text, pooling, citations }: Data): Steps<SparseMatrix> {
  const count = Math.min(NEIGHBOURS, Math.ceil(Math.sqrt(citations.rows) / 2));
  return undirected(
    addSparse(yield* nearestNeighbours(pooling ? unitRows(pooling) : text, count), citations),
  );
}

/** Newman's: the share of links inside clusters, less the share that chance would put there. */
function modularity({ rows, offsets, indices }: SparseMatrix, assigned: Int32Array, k: number): number {
  const ends = offsets[rows];
  const degrees = new Float64Array(k);
  let inside = 0;
  assigned.forEach((cluster, item) => {
    if (cluster < 0) return;
    degrees[cluster] += offsets[item + 1] - offsets[item];
    for (let at = offsets[item]; at < offsets[item + 1]; at++)
      if (assigned[indices[at]] === cluster) inside++;
  });
  return ends > 0 ? degrees.reduce((score, degree) => score - (degree / ends) ** 2, inside / ends) : 0;
}
