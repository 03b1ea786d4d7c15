import { type Random, sampleIndices } from '../../numeric/random.ts';
import { type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import {
  type LinkGraph,
  allNodes,
  joinNodes,
  positionsOf,
  selectTargets,
  type Split,
  type Targets,
} from './examples.ts';
import { subgraph } from './links.ts';

/** The part of a corpus that one fit reads. All but `nodes` is numbered by position in `nodes`. */
export interface Sample extends Split {
  nodes: Int32Array;
  graph: LinkGraph;
  targets: Targets;
}

export interface SampleOptions {
  /** How many links away a model looks. */
  hops: number;
  /** About the most nodes to take. The validation nodes are always taken. */
  size: number;
  random: Random;
}

/**
 * The labelled nodes and all within `hops` of them, on which a model gives the same outputs as on the
 * whole graph. Where those are more than `size`, neighbours are drawn at random, and then training nodes too.
 */
export function sampleAround(
  graph: LinkGraph,
  targets: Targets,
  split: Split,
  options: SampleOptions,
): Sample {
  const { hops, size, random } = options;
  const count = graph.neighbours.rows;
  const room = Math.max(size - split.validation.length, size / 2);
  const isTight = count > size && hops > 0;
  const kept = draw(split.training, Math.ceil(isTight ? (room * 2) / 3 : room), random);
  const nodes = reach(graph, joinNodes(kept, split.validation), hops, (found, taken) =>
    draw(found, Math.max(0, size - taken), random),
  );
  const positions = positionsOf(nodes, count);
  return {
    nodes,
    graph: subgraph(graph, nodes),
    targets: selectTargets(targets, nodes),
    training: kept.map((node) => positions[node]),
    validation: split.validation.map((node) => positions[node]),
  };
}

/** At most `count` of the nodes, in their order. */
export function draw(nodes: Int32Array, count: number, random: Random): Int32Array {
  return sampleIndices(nodes.length, count, random).map((position) => nodes[position]);
}

/** The seeds and what they hear from within `hops`, ascending. `admit` may thin out each hop. */
export function reach(
  { neighbours, hyperedges }: LinkGraph,
  seeds: Int32Array,
  hops: number,
  admit: (found: Int32Array, taken: number) => Int32Array = (found) => found,
): Int32Array {
  const memberships = transpose(hyperedges);
  let reached = seeds;
  for (let hop = 0; hop < hops; hop++) {
    const isFound = new Uint8Array(neighbours.rows);
    const isJoined = new Uint8Array(hyperedges.rows);
    markColumns(neighbours, reached, isFound);
    markColumns(memberships, reached, isJoined);
    markColumns(hyperedges, marked(isJoined), isFound);
    for (const node of reached) isFound[node] = 0;
    reached = joinNodes(reached, admit(marked(isFound), reached.length));
  }
  return reached;
}

function markColumns({ offsets, indices }: SparseMatrix, rows: Int32Array, marks: Uint8Array): void {
  for (const row of rows) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) marks[indices[at]] = 1;
  }
}

function marked(marks: Uint8Array): Int32Array {
  return allNodes(marks.length).filter((index) => marks[index] === 1);
}
