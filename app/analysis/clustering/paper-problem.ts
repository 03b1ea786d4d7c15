// The matrices and weights of Du 2018, as its authors' PLANC and SmallK set them.

import { largest, total } from '../../numeric/dense.ts';
import { product, sparsePair } from '../../numeric/operator.ts';
import { estimateRowSquares } from '../../numeric/sketch.ts';
import {
  columnSums,
  inversePowers,
  rowSquares,
  rowSums,
  scaleSparse,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import { StripMatrix } from '../../numeric/strips.ts';
import type { Workspace } from '../../numeric/workspace.ts';
import { type Data, entryCount } from './data.ts';
import type { Similarity } from './joint-nmf.ts';

interface MeasuredSimilarity extends Similarity {
  squaredNorm: number;
}

/** The products that the exact norm of a hypergraph may take: this many, and more for each of its entries. */
const EXACT_WORK = { base: 50_000_000, perEntry: 100 };

/** From the citations if there are any, or else from the hypergraph. */
export function paperSimilarity(
  workspace: Workspace,
  { citations, incidence }: Data,
  k: number,
): MeasuredSimilarity {
  return entryCount(citations) > 0
    ? graphSimilarity(workspace, citations, k)
    : hypergraphSimilarity(workspace, incidence, k);
}

/** D^-½ A D^-½ */
export function normaliseGraph(adjacency: SparseMatrix): SparseMatrix {
  const scales = inversePowers(rowSums(adjacency), 0.5);
  return scaleSparse(adjacency, scales, scales);
}

/** B = Dv^-½ M De^-½ */
export function hypergraphFactor(M: SparseMatrix): SparseMatrix {
  return scaleSparse(M, inversePowers(rowSums(M), 0.5), inversePowers(columnSums(M), 0.5));
}

function graphSimilarity(workspace: Workspace, adjacency: SparseMatrix, k: number): MeasuredSimilarity {
  const S = normaliseGraph(adjacency);
  return {
    S: new StripMatrix(workspace, S, k),
    squaredNorm: total(rowSquares(S)),
    largest: largest(S.values),
  };
}

/** De^-½ Mᵀ Dv⁻¹ M De^-½ = BᵀB, never formed: one person who is on every message makes it dense. */
function hypergraphSimilarity(workspace: Workspace, M: SparseMatrix, k: number): MeasuredSimilarity {
  const B = hypergraphFactor(M);
  const transposed = transpose(B);
  const pair = sparsePair(workspace, B, k);
  const S = product(pair.transposed, pair.forward);
  return {
    S,
    squaredNorm: exactSquaredNorm(B, transposed) ?? total(estimateRowSquares(workspace, S, B.columns, 8)),
    // A positive semidefinite matrix peaks on its diagonal.
    largest: largest(rowSquares(transposed)),
  };
}

/** ‖BᵀB‖² = ‖BBᵀ‖², one row of the latter at a time; undefined where mass mail would make that quadratic. */
function exactSquaredNorm(B: SparseMatrix, transposed: SparseMatrix): number | undefined {
  const { offsets, indices, values } = transposed;
  let work = 0;
  for (let item = 0; item < transposed.rows; item++) work += (offsets[item + 1] - offsets[item]) ** 2;
  if (work > EXACT_WORK.base + EXACT_WORK.perEntry * entryCount(B)) return undefined;

  const row = new Float64Array(B.rows);
  let squares = 0;
  for (let vertex = 0; vertex < B.rows; vertex++) {
    for (let entry = B.offsets[vertex]; entry < B.offsets[vertex + 1]; entry++) {
      const item = B.indices[entry];
      for (let at = offsets[item]; at < offsets[item + 1]; at++)
        row[indices[at]] += B.values[entry] * values[at];
    }
    for (const item of B.indices.subarray(B.offsets[vertex], B.offsets[vertex + 1])) {
      for (let at = offsets[item]; at < offsets[item + 1]; at++) {
        squares += row[indices[at]] ** 2;
        row[indices[at]] = 0;
      }
    }
  }
  return squares;
}
