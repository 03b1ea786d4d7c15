import { type DenseMatrix, rowArgmax } from '../../numeric/dense.ts';
import type { Scores } from '../../protocol/prediction.ts';
import type { Targets } from './examples.ts';
import { softmax } from './loss.ts';

/** counts[known][predicted], from one row of logits for each target. */
function confusionCounts(logits: DenseMatrix, known: Float32Array): number[][] {
  const counts = Array.from({ length: logits.columns }, () => new Array<number>(logits.columns).fill(0));
  rowArgmax(softmax(logits)).forEach((predicted, row) => counts[known[row]][predicted]++);
  return counts;
}

/** Macro-F1 is over the classes that are known or predicted here, as in scikit-learn. */
export function scoresOf(outputs: DenseMatrix, targets: Targets): Scores {
  if (targets.kind === 'numbers') {
    const squares = targets.scales.map(
      (scale, row) => (scale * (outputs.values[row] - targets.values[row])) ** 2,
    );
    return { mse: sum(squares) / outputs.rows };
  }
  const counts = confusionCounts(outputs, targets.values);
  const f1 = counts.flatMap((row, known) => {
    const involved = sum(row) + sum(counts.map((other) => other[known]));
    return involved > 0 ? (2 * row[known]) / involved : [];
  });
  return {
    microF1: sum(counts.map((row, known) => row[known])) / outputs.rows,
    macroF1: sum(f1) / f1.length,
  };
}

export function meanScores(all: Scores[]): Scores {
  const names = Object.keys(all[0]) as (keyof Scores)[];
  return Object.fromEntries(
    names.map((name) => [name, sum(all.map((scores) => scores[name] ?? 0)) / all.length]),
  );
}

function sum(values: Iterable<number>): number {
  return Iterator.from(values).reduce((total, value) => total + value, 0);
}
