import type { Block } from '../../numeric/block.ts';
import { dot } from '../../numeric/dense.ts';
import { apply, type Operator } from '../../numeric/operator.ts';
import { randomInteger, type Random } from '../../numeric/random.ts';

/** A topic with less than this share of the strongest one's squared weight has collapsed. */
const COLLAPSED = 1e-8;
const REVIVAL_CANDIDATES = 32;

export function startRandomly(H: Block, random: Random, S?: Operator): Block {
  const { rows, columns, stride, values } = H;
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) values[row * stride + column] = random();
  }
  if (S) scaleToFit(H, S);
  return H;
}

/** Scales H so that HHᵀ fits S best. A start far from that scale would spend its first iterations finding it. */
export function scaleToFit(H: Block, S: Operator): void {
  using _scope = H.workspace.scope();
  const gram = H.gram();
  const fit = apply(S, H).innerProduct(H) / dot(gram, gram);
  if (fit > 0) H.combine(Math.sqrt(fit), H);
}

/** Starts each collapsed topic again from an item that the others explain badly. Says whether there was one. */
export function reviveCollapsed(H: Block, random: Random): boolean {
  const { rows, columns, stride, values } = H;
  const squares = H.columnProducts(H);
  const strongest = Math.max(...squares);
  const collapsed = Array.from(squares.keys()).filter((column) => squares[column] <= COLLAPSED * strongest);
  const weight = (row: number): number =>
    Math.hypot(...values.subarray(row * stride, row * stride + columns));
  for (const column of collapsed) {
    const candidates = Array.from({ length: REVIVAL_CANDIDATES }, () => randomInteger(random, rows));
    const weakest = candidates.reduce((left, right) => (weight(right) < weight(left) ? right : left));
    values[weakest * stride + column] = Math.sqrt(strongest / rows) || 1;
  }
  return collapsed.length > 0;
}
