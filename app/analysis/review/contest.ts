// Whether one ranking of held-out decisions beats another by more than chance.

/** The normal quantile for 95%, one-sided. */
const Z = 1.645;

export interface Contest {
  /** Areas under the ROC curve. */
  holder: number;
  challenger: number;
  isWon: boolean;
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

function varianceOfMean(values: number[]): number {
  const centre = mean(values);
  return mean(values.map((value) => (value - centre) ** 2)) / (values.length - 1);
}

/** DeLong's paired test. It needs two positives and two negatives, named by their places in the scores. */
export function contest(
  holder: Float32Array,
  challenger: Float32Array,
  positives: number[],
  negatives: number[],
): Contest {
  const right = (scores: Float32Array, yes: number, no: number): number =>
    (Math.sign(scores[yes] - scores[no]) + 1) / 2;
  const area = (scores: Float32Array): number =>
    mean(positives.map((yes) => mean(negatives.map((no) => right(scores, yes, no)))));
  const gain = (yes: number, no: number): number => right(challenger, yes, no) - right(holder, yes, no);
  const byPositive = positives.map((yes) => mean(negatives.map((no) => gain(yes, no))));
  const byNegative = negatives.map((no) => mean(positives.map((yes) => gain(yes, no))));
  const error = Math.sqrt(varianceOfMean(byPositive) + varianceOfMean(byNegative));
  return { holder: area(holder), challenger: area(challenger), isWon: mean(byPositive) > Z * error };
}
