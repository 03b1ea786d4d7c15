import { type DenseMatrix, largest } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';

/** How far from 1 the best multiple of a topic may lie. A solver that has settled is within a hundredth. */
const MOST_RESCALING = 1.25;
/** A topic with less than this share of the strongest one's part has collapsed, and tells nothing. */
const COLLAPSED = 1e-6;

/**
 * Whether HWᵀ was fitted to `text`. At any minimum of ‖X − HWᵀ‖² in W, each topic has wᵀXᵀh = wᵀWHᵀh, whatever else
 * the objective holds. Factors of other documents, or of two different runs, are far from that.
 */
export function areFactorsOf(text: SparseMatrix, W: DenseMatrix, H: DenseMatrix): boolean {
  const k = H.columns;
  const { offsets, indices, values } = text;
  const ofText = new Float64Array(k);
  for (let row = 0; row < text.rows; row++) {
    for (let topic = 0; topic < k; topic++) {
      const amount = H.values[row * k + topic];
      if (amount === 0) continue;
      let sum = 0;
      for (let at = offsets[row]; at < offsets[row + 1]; at++)
        sum += values[at] * W.values[indices[at] * k + topic];
      ofText[topic] += amount * sum;
    }
  }
  const ofFactors = new Float64Array(k);
  const gramW = gram(W);
  gram(H).forEach((product, at) => (ofFactors[at % k] += product * gramW[at]));
  const least = COLLAPSED * largest(ofFactors);
  return (
    least > 0 &&
    ofFactors.every(
      (part, topic) => part < least || Math.abs(Math.log(ofText[topic] / part)) < Math.log(MOST_RESCALING),
    )
  );
}

function gram({ rows, columns, values }: DenseMatrix): Float64Array {
  const products = new Float64Array(columns * columns);
  for (let start = 0; start < rows * columns; start += columns) {
    for (let first = 0; first < columns; first++) {
      const value = values[start + first];
      if (value === 0) continue;
      for (let second = 0; second < columns; second++)
        products[first * columns + second] += value * values[start + second];
    }
  }
  return products;
}
