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
  const { rows, offsets, indices, values } = graph;
  const degrees = rowSums(graph);
  const scale = resolution / (total(degrees) || 1);
  const volumes = new Float64Array(rows);
  labels.forEach((label, node) => (volumes[label] += degrees[node]));
  const ties = new Float64Array(rows);
  const order = shuffle(Int32Array.from(labels.keys()), random);
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED * rows; sweep++) {
    moved = 0;
    for (const node of order) {
      const nearby: number[] = [];
      for (let at = offsets[node]; at < offsets[node + 1]; at++) {
        if (indices[at] === node) continue;
        if (ties[labels[indices[at]]] === 0) nearby.push(labels[indices[at]]);
        ties[labels[indices[at]]] += values[at];
      }
      volumes[labels[node]] -= degrees[node];
      const gain = (label: number): number => ties[label] - scale * degrees[node] * volumes[label];
      let best = labels[node];
      for (const label of nearby) if (gain(label) > gain(best)) best = label;
      for (const label of nearby) ties[label] = 0;
      if (best !== labels[node]) moved++;
      labels[node] = best;
      volumes[best] += degrees[node];
    }
  }
  return relabel(labels);
}
