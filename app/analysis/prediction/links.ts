import type { DenseMatrix } from '../../numeric/dense.ts';
import {
  addSparse,
  columnSums,
  filterEntries,
  fromEntries,
  inversePowers,
  mapEntries,
  multiply,
  rowSums,
  scaleSparse,
  selectColumns,
  selectRows,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import type { LinkDirection } from '../../protocol/prediction.ts';
import { allNodes, type LinkGraph } from './examples.ts';

/** P of equation 9 as sparse factors, to be applied first to last. Its rows sum to 1. */
export type NeighbourMean = SparseMatrix[];

/** Weights are scaled to a mean of 1, the weight that a node gives itself, so their unit does not matter. */
export function neighboursFrom(citations: SparseMatrix, direction: LinkDirection): SparseMatrix {
  const positive = filterEntries(citations, (weight) => weight > 0);
  const mean = positive.values.reduce((sum, weight) => sum + weight, 0) / positive.values.length;
  const cited = mapEntries(positive, (weight) => weight / mean);
  if (direction === 'cited') return cited;
  if (direction === 'citing') return transpose(cited);
  const [ones, citing] = [mapEntries(cited, () => 1), transpose(cited)];
  const directions = addSparse(ones, transpose(ones));
  const both = addSparse(cited, citing);
  return { ...both, values: both.values.map((weight, at) => weight / directions.values[at]) };
}

export function hasLinks({ neighbours, hyperedges }: LinkGraph): boolean {
  return neighbours.offsets[neighbours.rows] + hyperedges.offsets[hyperedges.rows] > 0;
}

/** The graph among some nodes, which must ascend. */
export function subgraph(graph: LinkGraph, nodes: Int32Array): LinkGraph {
  if (nodes.length === graph.neighbours.rows) return graph;
  return {
    neighbours: selectColumns(selectRows(graph.neighbours, nodes), nodes),
    hyperedges: selectColumns(graph.hyperedges, nodes),
  };
}

/**
 * hyperedges × nodes: the weight that a member gives each other member. A hyperedge counts as one
 * neighbour, the mean of its other members, so one of two members is the same as a plain link.
 */
export function memberShares(hyperedges: SparseMatrix): SparseMatrix {
  const others = (edge: number): number => hyperedges.offsets[edge + 1] - hyperedges.offsets[edge] - 1;
  const shared = filterEntries(hyperedges, (_weight, edge) => others(edge) > 0);
  return mapEntries(shared, (weight, edge) => weight / others(edge));
}

/** 1 / (|N(i)| + 1) of equation 9, with weights. */
export function inverseDegrees({ neighbours, hyperedges }: LinkGraph): Float64Array {
  const joined = columnSums(
    filterEntries(hyperedges, (_weight, edge) => hyperedges.offsets[edge + 1] - hyperedges.offsets[edge] > 1),
  );
  return inversePowers(
    rowSums(neighbours).map((degree, node) => 1 + degree + joined[node]),
    1,
  );
}

/** Hyperedges are summed once and handed back to their members, so the cost is linear in their size. */
export function neighbourMean(graph: LinkGraph): NeighbourMean {
  const count = graph.neighbours.rows;
  const shares = memberShares(graph.hyperedges);
  // A hyperedge's sum includes the member that it is handed to; the diagonal takes that back.
  const own = columnSums(shares).map((echo) => 1 - echo);
  const direct = addSparse(graph.neighbours, diagonal(own));
  if (shares.values.length === 0) return [scaleSparse(direct, inverseDegrees(graph))];

  const collect = stack(
    diagonal(new Float32Array(count).fill(1)),
    mapEntries(shares, () => 1),
  );
  const handOut = transpose(stack(transpose(direct), shares));
  return [collect, scaleSparse(handOut, inverseDegrees(graph))];
}

export function transposeMean(mean: NeighbourMean): NeighbourMean {
  return mean.map(transpose).reverse();
}

export function applyMean(mean: NeighbourMean, vectors: DenseMatrix): DenseMatrix {
  return mean.reduce((product, factor) => multiply(factor, product), vectors);
}

/** The matrix that picks these rows out of `count`. */
export function selection(nodes: Int32Array, count: number): SparseMatrix {
  const values = new Float32Array(nodes.length).fill(1);
  return { rows: nodes.length, columns: count, offsets: allNodes(nodes.length + 1), indices: nodes, values };
}

function diagonal(values: ArrayLike<number>): SparseMatrix {
  const nodes = allNodes(values.length);
  return fromEntries(values.length, values.length, nodes, nodes, values);
}

/** `copies` of the graph side by side, with no links between them. */
export function repeatGraph({ neighbours, hyperedges }: LinkGraph, copies: number): LinkGraph {
  const repeat = (matrix: SparseMatrix): SparseMatrix =>
    Array.from({ length: copies }, (_, copy): SparseMatrix => ({
      ...matrix,
      columns: copies * matrix.columns,
      indices: matrix.indices.map((column) => copy * matrix.columns + column),
    })).reduce(stack);
  return { neighbours: repeat(neighbours), hyperedges: repeat(hyperedges) };
}

/** One matrix above another. */
function stack(top: SparseMatrix, bottom: SparseMatrix): SparseMatrix {
  const [above, below] = [top.offsets[top.rows], bottom.offsets[bottom.rows]];
  const result = {
    rows: top.rows + bottom.rows,
    columns: top.columns,
    offsets: new Int32Array(top.rows + bottom.rows + 1),
    indices: new Int32Array(above + below),
    values: new Float32Array(above + below),
  };
  result.offsets.set(top.offsets);
  result.offsets.set(
    bottom.offsets.map((offset) => above + offset),
    top.rows,
  );
  result.indices.set(top.indices.subarray(0, above));
  result.indices.set(bottom.indices.subarray(0, below), above);
  result.values.set(top.values.subarray(0, above));
  result.values.set(bottom.values.subarray(0, below), above);
  return result;
}
