// Similar texts gather by genre and by author as much as by subject. So each community gets the one term that marks it
// best, and draws in the texts that have this term.

import { topIndices } from '../../numeric/ranking.ts';
import { columnCounts, mapEntries, rowSums, type SparseMatrix } from '../../numeric/sparse.ts';
import { countLabels, majorities, relabel, sumRows } from './labels.ts';

const ROUNDS = 2;

interface Anchor {
  label: number;
  /** The F1 between the community and the texts that have the term. */
  fit: number;
}

/** A text goes where the share of its edges, plus the fit of an anchor that it has, is greatest. It stays in its home. */
export function anchorCommunities(
  graph: SparseMatrix,
  texts: SparseMatrix,
  start: Int32Array,
  homes: Int32Array,
): Int32Array {
  const degrees = rowSums(graph);
  const presence = mapEntries(texts, () => 1);
  let labels = start;
  for (let round = 0; round < ROUNDS; round++) {
    const anchors = findAnchors(presence, labels);
    const homeOfLabel = majorities(labels, homes);
    const scores = new Float64Array(homeOfLabel.length);
    const scored: number[] = [];
    const add = (label: number, score: number): void => {
      if (scores[label] === 0) scored.push(label);
      scores[label] += score;
    };
    labels = labels.map((own, node, before) => {
      for (let at = graph.offsets[node]; at < graph.offsets[node + 1]; at++)
        add(before[graph.indices[at]], graph.values[at] / degrees[node]);
      for (let at = texts.offsets[node]; at < texts.offsets[node + 1]; at++) {
        const anchored = anchors[texts.indices[at]];
        if (!anchored) continue;
        for (const { label, fit } of anchored) if (homeOfLabel[label] === homes[node]) add(label, fit);
      }
      let best = own;
      for (const label of scored) if (scores[label] > scores[best]) best = label;
      for (const label of scored) scores[label] = 0;
      scored.length = 0;
      return best;
    });
  }
  return relabel(labels);
}

/** By term. */
function findAnchors(presence: SparseMatrix, labels: Int32Array): (Anchor[] | undefined)[] {
  const [sizes, frequencies] = [countLabels(labels), columnCounts(presence)];
  const { offsets, indices, values } = mapEntries(sumRows(presence, labels), (shared, label, term) =>
    shared > 1 ? (2 * shared) / (sizes[label] + frequencies[term]) : 0,
  );
  const anchors = new Array<Anchor[] | undefined>(presence.columns).fill(undefined);
  sizes.forEach((_, label) => {
    for (const best of topIndices(values.subarray(offsets[label], offsets[label + 1]), 1, 0))
      (anchors[indices[offsets[label] + best]] ??= []).push({ label, fit: values[offsets[label] + best] });
  });
  return anchors;
}
