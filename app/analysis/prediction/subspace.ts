import { Block } from '../../numeric/block.ts';
import { type DenseMatrix, dot, zeros } from '../../numeric/dense.ts';
import { apply, sparsePair } from '../../numeric/operator.ts';
import { type Random, randomNormal } from '../../numeric/random.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';

const ITERATIONS = 4;
/** A direction with less than this of its squared length left after orthogonalisation is only rounding. */
const RANK_TOLERANCE = 1e-6;

/**
 * columns × size: an orthonormal basis near the leading right singular vectors, by subspace iteration
 * (Halko, Martinsson and Tropp, 2011). Columns past the matrix's rank are zero.
 */
export function leadingSubspace(matrix: SparseMatrix, size: number, random: Random): DenseMatrix {
  let basis = zeros(matrix.columns, size);
  basis.values.forEach((_, at) => (basis.values[at] = randomNormal(random)));
  using workspace = new Workspace();
  const { forward, transposed } = sparsePair(workspace, matrix, size);
  for (let iteration = 0; iteration < ITERATIONS; iteration++) {
    using _scope = workspace.scope();
    const image = apply(transposed, apply(forward, Block.from(workspace, basis)));
    basis = divideByFactor(image.read(), cholesky(image.gram(), size));
  }
  return basis;
}

/** The rows of L in gram = L·Lᵀ. */
function cholesky(gram: Float64Array, size: number): Float64Array[] {
  const L: Float64Array[] = [];
  for (let row = 0; row < size; row++) {
    const entries = gram.slice(row * size, row * size + row + 1);
    solveLower(L, entries, row);
    const solved = entries.subarray(0, row);
    const left = entries[row] - dot(solved, solved);
    entries[row] = left > RANK_TOLERANCE * entries[row] ? Math.sqrt(left) : 0;
    L.push(entries);
  }
  return L;
}

/** matrix · L⁻ᵀ, in place, which has orthonormal columns. */
function divideByFactor(matrix: DenseMatrix, L: Float64Array[]): DenseMatrix {
  const { rows, columns, values } = matrix;
  const row = new Float64Array(columns);
  for (let start = 0; start < rows * columns; start += columns) {
    row.set(values.subarray(start, start + columns));
    solveLower(L, row, columns);
    values.set(row, start);
  }
  return matrix;
}

function solveLower(L: Float64Array[], values: Float64Array, size: number): void {
  for (let row = 0; row < size; row++) {
    const entries = L[row];
    let rest = values[row];
    for (let column = 0; column < row; column++) rest -= entries[column] * values[column];
    values[row] = entries[row] > 0 ? rest / entries[row] : 0;
  }
}
