// Approximate nearest neighbours by cosine, in time linear in the number of texts. A text's strongest terms
// name candidates through a truncated inverted index, and the most promising of those are scored exactly.

import { SparseBuilder, type SparseMatrix, transpose } from '../numeric/sparse.ts';
import { type Chunking, Workspace } from '../numeric/workspace.ts';
import type { Steps } from './steps.ts';

const TERMS_PER_TEXT = 20;
const TEXTS_PER_TERM = 100;
const CANDIDATES_PER_NEIGHBOUR = 3;
/** Texts between two reports of progress, and in one thread's share of those. */
const BATCH = { texts: 4096, grain: 256 };
const INDEX_GRAIN = 1024;

/** texts × texts: the cosine of each row of `texts`, which have unit length, with up to `count` others. */
export function* nearestNeighbours(texts: SparseMatrix, count: number): Steps<SparseMatrix> {
  using workspace = new Workspace();
  const width = CANDIDATES_PER_NEIGHBOUR * count;
  const search = candidateFinder(workspace, texts, width);
  const neighbours = new SparseBuilder();
  for (let first = 0; first < texts.rows; first += BATCH.texts) {
    yield { stage: 'Finding similar texts', done: first, total: texts.rows };
    const items = Math.min(BATCH.texts, texts.rows - first);
    const found = search(first, items);
    for (let item = 0; item < items; item++) {
      for (const at of nearest(found, item * width, (item + 1) * width, count))
        neighbours.add(found.candidates[at], found.cosines[at]);
      neighbours.endRow();
    }
  }
  return neighbours.build(texts.rows);
}

interface Candidates {
  candidates: Int32Array;
  cosines: Float64Array;
}

/** The places of the best, in the order of their texts. The earlier text wins a tie. */
function nearest({ candidates, cosines }: Candidates, start: number, end: number, count: number): number[] {
  const best: number[] = [];
  const beats = (at: number, other: number): boolean =>
    cosines[at] > cosines[other] || (cosines[at] === cosines[other] && candidates[at] < candidates[other]);
  for (let at = start; at < end; at++) {
    if (cosines[at] <= 0 || (best.length === count && !beats(at, best[count - 1]))) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && beats(at, best[place - 1]); place--) best[place] = best[place - 1];
    best[place] = at;
  }
  return best.sort((left, right) => candidates[left] - candidates[right]);
}

/** Gives `width` candidates for each text of a batch, which last until the next. */
function candidateFinder(
  workspace: Workspace,
  texts: SparseMatrix,
  width: number,
): (first: number, items: number) => Candidates {
  const { rows, columns } = texts;
  const store = ({ offsets, indices, values }: SparseMatrix): number[] =>
    [offsets, indices, values].map((array) => workspace.store(array));
  const stored = store(texts);
  const index = [...store(transpose(texts)), workspace.allocate(4 * columns)];
  const slotsFor = (items: number, grain: number, slotBytes: number): Required<Chunking> => ({
    items,
    grain,
    slotBytes,
    slots: workspace.allocate(Math.ceil(items / grain) * slotBytes),
  });
  workspace.run(
    'keepStrongest',
    slotsFor(columns, INDEX_GRAIN, 8 * TEXTS_PER_TERM),
    ...index,
    TEXTS_PER_TERM,
  );

  const reach = TERMS_PER_TEXT * TEXTS_PER_TERM;
  const slotBytes = 4 * (rows + columns) + 8 * (reach + Math.max(width, TERMS_PER_TEXT));
  const chunking = slotsFor(Math.min(rows, BATCH.texts), BATCH.grain, slotBytes);
  new Uint8Array(workspace.buffer, chunking.slots, Math.ceil(chunking.items / BATCH.grain) * slotBytes).fill(
    0,
  );
  const [candidates, cosines] = [4, 8].map((bytes) => workspace.allocate(bytes * chunking.items * width));
  const parameters = [rows, columns, ...stored, ...index, TERMS_PER_TEXT, reach, width, candidates, cosines];
  return (first, items) => {
    workspace.run('findCandidates', { ...chunking, items }, first, ...parameters);
    return {
      candidates: new Int32Array(workspace.buffer, candidates, items * width),
      cosines: new Float64Array(workspace.buffer, cosines, items * width),
    };
  };
}

export function cosineScorer({
  columns,
  offsets,
  indices,
  values,
}: SparseMatrix): (row: number, others: number[]) => number[] {
  const weights = new Float32Array(columns);
  return (row, others) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) weights[indices[at]] = values[at];
    const cosines = others.map((other) => {
      let cosine = 0;
      for (let at = offsets[other]; at < offsets[other + 1]; at++)
        cosine += weights[indices[at]] * values[at];
      return cosine;
    });
    for (let at = offsets[row]; at < offsets[row + 1]; at++) weights[indices[at]] = 0;
    return cosines;
  };
}
