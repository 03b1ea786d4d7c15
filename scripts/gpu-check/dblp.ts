import {
  randomShape,
  type Shape,
  type Sizes,
} from '../../app/analysis/prediction/backends/random-training.ts';

/** The paper's DBLP set. */
export const DBLP: Sizes = { sequences: 47_491, links: 150_000, meanLength: 6.6, longest: 20 };
export const DBLP_WIDTH = 100;

/** What PyTorch's side, test/bench/peers/epoch.py, reads as JSON. */
export type Workload = Shape & { epochs: number };

export function dblpWorkload(scale: number, epochs: number): Workload {
  const [sequences, links] = [DBLP.sequences, DBLP.links].map((count) => Math.round(count * scale));
  return { ...randomShape({ ...DBLP, sequences, links }), epochs };
}
