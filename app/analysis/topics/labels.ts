// Sums over the rows that share a label. Labels run from 0, and −1 is none.

import { largest } from '../../numeric/dense.ts';
import { fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';

export function countLabels(labels: Int32Array): Int32Array {
  const sizes = new Int32Array(labels.length > 0 ? Math.max(0, largest(labels) + 1) : 0);
  for (const label of labels) if (label >= 0) sizes[label]++;
  return sizes;
}

/** From 0, in order of first sight. */
export function relabel(labels: Int32Array): Int32Array {
  const numbers = new Map([[-1, -1]]);
  for (const label of labels) if (!numbers.has(label)) numbers.set(label, numbers.size - 1);
  return labels.map((label) => numbers.get(label) ?? -1);
}

/** labels × columns. Every row needs a label. */
export function sumRows(matrix: SparseMatrix, labels: Int32Array): SparseMatrix {
  const rows = countLabels(labels).length;
  return fromEntries(rows, matrix.columns, labelOfEntries(matrix, labels), matrix.indices, matrix.values);
}

/** labels × labels: the graph whose nodes are the labels. */
export function sumEdges(graph: SparseMatrix, labels: Int32Array): SparseMatrix {
  const { length } = countLabels(labels);
  const ends = graph.indices.map((node) => labels[node]);
  return fromEntries(length, length, labelOfEntries(graph, labels), ends, graph.values);
}

function labelOfEntries({ rows, offsets }: SparseMatrix, labels: Int32Array): Int32Array {
  const entries = new Int32Array(offsets[rows]);
  labels.forEach((label, row) => entries.fill(label, offsets[row], offsets[row + 1]));
  return entries;
}

/** For each label, the value other than −1 with most votes from its rows, or else −1. The lowest wins a tie. */
export function majorities(
  labels: Int32Array,
  values: Int32Array,
  voteFor: (value: number) => number = () => 1,
): Int32Array {
  const votes = Array.from(countLabels(labels), () => new Map<number, number>());
  labels.forEach((label, row) => {
    if (label >= 0 && values[row] >= 0)
      votes[label].set(values[row], (votes[label].get(values[row]) ?? 0) + voteFor(values[row]));
  });
  return Int32Array.from(
    votes,
    (counts) => [...counts].sort((a, b) => b[1] - a[1] || a[0] - b[0]).at(0)?.[0] ?? -1,
  );
}
