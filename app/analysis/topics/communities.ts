// Louvain's method (Blondel et al. 2008) on typed arrays. graphology's needs an object for every edge, too many here.

import { total } from '../../numeric/dense.ts';
import { type Random, shuffle } from '../../numeric/random.ts';
import { rowSums, type SparseMatrix } from '../../numeric/sparse.ts';
import { countLabels, relabel, sumEdges } from './labels.ts';

const MOST_SWEEPS = 8;
/** A sweep that moves a smaller share of the nodes is the last. */
const SETTLED = 0.002;

/** Labels from 0 that maximise modularity on a symmetric graph. A higher resolution gives smaller communities. */
export function findCommunities(graph: SparseMatrix, resolution: number, random: Random): Int32Array {
  const own = Int32Array.from({ length: graph.rows }, (_, node) => node);
  const local = moveNodes(graph, own, resolution, random);
  if (countLabels(local).length === graph.rows) return local;
  const merged = findCommunities(sumEdges(graph, local), resolution, random);
  // Nodes that were merged early may now fit another community better.
  return moveNodes(
    graph,
    local.map((label) => merged[label]),
    resolution,
    random,
  );
}

function moveNodes(graph: SparseMatrix, labels: Int32Array, resolution: number, random: Random): Int32Array {
  const { rows } = graph;
  const degrees = rowSums(graph);
  const volumes = new Float64Array(rows);
  labels.forEach((label, node) => (volumes[label] += degrees[node]));
  const order = shuffle(
    labels.map((_, node) => node),
    random,
  );
  const state = { labels, degrees, volumes, scale: resolution / (total(degrees) || 1) };
  for (let sweeps = 0, moved = Infinity; sweeps < MOST_SWEEPS && moved > SETTLED * rows; sweeps++)
    moved = sweep(graph, order, state);
  return relabel(labels);
}

interface Partition {
  labels: Int32Array;
  degrees: Float64Array;
  /** By label: the sum of its nodes' degrees. */
  volumes: Float64Array;
  scale: number;
}

/** Moves each node to the community where it gains most, and counts those that moved. */
function sweep(
  { rows, offsets, indices, values }: SparseMatrix,
  order: Int32Array,
  { labels, degrees, volumes, scale }: Partition,
): number {
  const ties = new Float64Array(rows);
  const nearby = new Int32Array(rows);
  let moved = 0;
  for (let turn = 0; turn < rows; turn++) {
    const node = order[turn];
    let found = 0;
    for (let at = offsets[node], end = offsets[node + 1]; at < end; at++) {
      if (indices[at] === node) continue;
      const label = labels[indices[at]];
      if (ties[label] === 0) nearby[found++] = label;
      ties[label] += values[at];
    }
    const cost = scale * degrees[node];
    let best = labels[node];
    volumes[best] -= degrees[node];
    let most = ties[best] - cost * volumes[best];
    for (let at = 0; at < found; at++) {
      const gain = ties[nearby[at]] - cost * volumes[nearby[at]];
      if (gain > most) {
        most = gain;
        best = nearby[at];
      }
    }
    for (let at = 0; at < found; at++) ties[nearby[at]] = 0;
    if (best !== labels[node]) moved++;
    labels[node] = best;
    volumes[best] += degrees[node];
  }
  return moved;
}
