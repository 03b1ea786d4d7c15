import type { DenseMatrix } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { transpose } from '../../numeric/sparse.ts';
import { inverseDegrees, memberShares } from './links.ts';
import type { LinkGraph } from './examples.ts';

export const INFLUENTIAL_NEIGHBOURS = 3;

/** nodes × INFLUENTIAL_NEIGHBOURS, strongest first. An unused slot has a pull of 0. */
export interface NeighbourInfluence {
  neighbours: Int32Array;
  pulls: Float32Array;
}

/**
 * The neighbours that pull each node to its side: P(i, j) of equation 9 times j's `support` for `sides[i]`.
 * Only a hyperedge's best few supporters of a side are looked at, so the time is linear in its size.
 */
export function findInfluence(graph: LinkGraph, support: DenseMatrix, sides: Int32Array): NeighbourInfluence {
  const { neighbours } = graph;
  const members = memberShares(graph.hyperedges);
  const memberships = transpose(members);
  const scales = inverseDegrees(graph);
  const supportOf = (node: number, side: number): number => support.values[node * support.columns + side];
  const result = {
    neighbours: new Int32Array(sides.length * INFLUENTIAL_NEIGHBOURS),
    pulls: new Float32Array(sides.length * INFLUENTIAL_NEIGHBOURS),
  };

  for (const [side, nodes] of Map.groupBy(sides.keys(), (node) => sides[node])) {
    const supporters = new Map<number, number[]>();
    const supportersIn = (edge: number): number[] => {
      const all = members.indices.subarray(members.offsets[edge], members.offsets[edge + 1]);
      const best =
        supporters.get(edge) ?? strongest(all, (node) => supportOf(node, side), INFLUENTIAL_NEIGHBOURS + 1);
      supporters.set(edge, best);
      return best;
    };
    for (const node of nodes) {
      const weights = new Map<number, number>();
      const add = (other: number, weight: number): unknown =>
        weights.set(other, (weights.get(other) ?? 0) + weight);
      for (let at = neighbours.offsets[node]; at < neighbours.offsets[node + 1]; at++) {
        add(neighbours.indices[at], neighbours.values[at]);
      }
      for (let at = memberships.offsets[node]; at < memberships.offsets[node + 1]; at++) {
        for (const other of supportersIn(memberships.indices[at])) add(other, memberships.values[at]);
      }
      weights.delete(node);
      const influenceOf = (other: number): number =>
        scales[node] * (weights.get(other) ?? 0) * supportOf(other, side);
      strongest(Int32Array.from(weights.keys()), influenceOf, INFLUENTIAL_NEIGHBOURS).forEach(
        (other, rank) => {
          result.neighbours[node * INFLUENTIAL_NEIGHBOURS + rank] = other;
          result.pulls[node * INFLUENTIAL_NEIGHBOURS + rank] = influenceOf(other);
        },
      );
    }
  }
  return result;
}

function strongest(nodes: Int32Array, strengthOf: (node: number) => number, count: number): number[] {
  return topIndices(Float32Array.from(nodes, strengthOf), count, 0).map((index) => nodes[index]);
}
