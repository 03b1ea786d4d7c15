import { Block } from './block.ts';
import { apply, type Operator } from './operator.ts';
import { createRandom } from './random.ts';
import type { Workspace } from './workspace.ts';

/** The probes of one pass. */
const WIDTH = 32;

/**
 * Estimates the squared length of each row of an operator from its product with random signs
 * (Hutchinson 1989). The relative error of one row is at most about 1 / (4 √passes).
 */
export function estimateRowSquares(
  workspace: Workspace,
  operator: Operator,
  columns: number,
  passes: number,
): Float64Array {
  using _scope = workspace.scope();
  const random = createRandom(0);
  const probes = new Block(workspace, columns, WIDTH);
  const images = new Block(workspace, operator.rows, WIDTH);
  const squares = new Float64Array(operator.rows);
  for (let pass = 0; pass < passes; pass++) {
    const signs = probes.values;
    for (let column = 0; column < columns; column++) {
      const bits = (random() * 2 ** WIDTH) | 0;
      for (let bit = 0; bit < WIDTH; bit++) signs[column * WIDTH + bit] = 2 * ((bits >>> bit) & 1) - 1;
    }
    const { values } = apply(operator, probes, images);
    for (let row = 0; row < squares.length; row++) {
      let square = 0;
      for (let at = row * WIDTH; at < (row + 1) * WIDTH; at++) square += values[at] * values[at];
      squares[row] += square / (passes * WIDTH);
    }
  }
  return squares;
}
