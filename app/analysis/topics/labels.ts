// Sums over the rows that share a label. Labels run from 0, and −1 is none.

import { largest } from '../../numeric/dense.ts';
import { allocateSparse, fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';

export function countLabels(labels: Int32Array): Int32Array {
  const sizes = new Int32Array(labels.length > 0 ? Math.max(0, largest(labels) + 1) : 0);
  for (const label of labels) if (label >= 0) sizes[label]++;
  return sizes;
}

/** From 0, in order of first sight. */
export function relabel(labels: Int32Array): Int32Array {
  const numbers = new Map<number, number>();
  return labels.map((label) => {
    if (label === -1) return -1;
    const number = numbers.get(label) ?? numbers.size;
    if (number === numbers.size) numbers.set(label, number);
    return number;
  });
}

/** labels × columns. Every row needs a label. */
export function sumRows(matrix: SparseMatrix, labels: Int32Array): SparseMatrix {
  return sumByLabel(matrix, labels);
}

/** labels × labels: the graph whose nodes are the labels. */
export function sumEdges(graph: SparseMatrix, labels: Int32Array): SparseMatrix {
  return sumByLabel(graph, labels, labels);
}

function sumByLabel(matrix: SparseMatrix, labels: Int32Array, columnLabels?: Int32Array): SparseMatrix {
  const { offsets, indices, values } = matrix;
  const rows = countLabels(labels).length;
  const columns = columnLabels ? rows : matrix.columns;
  const members = fromEntries(
    rows,
    labels.length,
    labels,
    labels.map((_, row) => row),
  );
  const result = allocateSparse(rows, columns, offsets[matrix.rows]);
  const sums = new Float32Array(columns);
  const lastLabel = new Int32Array(columns).fill(-1);
  let size = 0;
  for (let label = 0; label < rows; label++) {
    const start = size;
    for (let member = members.offsets[label]; member < members.offsets[label + 1]; member++) {
      const row = members.indices[member];
      for (let at = offsets[row], end = offsets[row + 1]; at < end; at++) {
        const column = columnLabels ? columnLabels[indices[at]] : indices[at];
        if (lastLabel[column] !== label) result.indices[size++] = column;
        lastLabel[column] = label;
        sums[column] += values[at];
      }
    }
    if (columnLabels || members.offsets[label + 1] - members.offsets[label] > 1)
      result.indices.subarray(start, size).sort();
    for (let at = start; at < size; at++) {
      result.values[at] = sums[result.indices[at]];
      sums[result.indices[at]] = 0;
    }
    result.offsets[label + 1] = size;
  }
  return { ...result, indices: result.indices.subarray(0, size), values: result.values.subarray(0, size) };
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
