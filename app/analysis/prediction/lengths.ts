import { type DenseMatrix, rowOf, selectDenseRows, total, zeros } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { allNodes, outputCount, type Targets } from './examples.ts';

/** Each holds documents of twice as many distinct words as the last. */
const BINS = 12;

/**
 * bins × classes: the logarithm of how much likelier a length is in a class than in the corpus. TF-IDF rows
 * have unit length, so without this nothing tells a two-word note from a report.
 */
export function fitLengths(features: SparseMatrix, targets: Targets, labelled: Int32Array): DenseMatrix {
  const bins = binsOf(features);
  const overall = new Float32Array(BINS);
  for (const bin of bins) overall[bin]++;
  const usual = blurredShares(overall);
  const odds = zeros(BINS, outputCount(targets));
  for (const [known, nodes] of Map.groupBy(labelled, (node) => targets.values[node])) {
    // One more example, spread as the corpus is, keeps a class of one from ruling out every other length.
    const counts = overall.map((count) => count / bins.length);
    for (const node of nodes) counts[bins[node]]++;
    blurredShares(counts).forEach((share, bin) => (rowOf(odds, bin)[known] = Math.log(share / usual[bin])));
  }
  return odds;
}

export function applyLengths(odds: DenseMatrix, features: SparseMatrix): DenseMatrix {
  return selectDenseRows(odds, binsOf(features));
}

function binsOf({ rows, offsets }: SparseMatrix): Int32Array {
  return allNodes(rows).map((row) =>
    Math.min(BINS - 1, Math.round(Math.log2(1 + offsets[row + 1] - offsets[row]))),
  );
}

function blurredShares(counts: Float32Array): Float32Array {
  const blurred = counts.map((_, bin) =>
    total(counts.map((count, other) => count * Math.exp(-((bin - other) ** 2) / 2))),
  );
  const sum = total(blurred);
  return blurred.map((count) => count / sum);
}
