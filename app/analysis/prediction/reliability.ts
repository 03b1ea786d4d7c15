import type { ConfidenceBand } from '../../protocol/prediction.ts';
import type { NodePredictions } from './node-predictions.ts';

/** Round figures, such as 80%, lie in the middle of a band. */
const EDGES = [0, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.95, 1];

function emptyBands(): ConfidenceBand[] {
  return EDGES.slice(1).map((to, band) => ({ from: EDGES[band], to, count: 0, expected: 0, right: 0 }));
}

/** Adds each prediction to the band of its confidence. */
export function countInBands(
  { predicted, confidence }: Pick<NodePredictions, 'predicted' | 'confidence'>,
  known: Float32Array,
  bands = emptyBands(),
): ConfidenceBand[] {
  confidence.forEach((chance, row) => {
    const band = bands.findLast(({ from }) => from <= chance) ?? bands[0];
    band.count++;
    band.expected += chance;
    if (predicted[row] === known[row]) band.right++;
  });
  return bands;
}
