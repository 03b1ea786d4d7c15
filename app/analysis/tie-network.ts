import { UndirectedGraph } from 'graphology';
import louvainModule from 'graphology-communities-louvain';
import forceAtlas2Module from 'graphology-layout-forceatlas2';
import betweennessModule from 'graphology-metrics/centrality/betweenness.js';
import { createRandom } from '../numeric/random.ts';
import type { NetworkNode, TieNetwork } from '../protocol/ties.ts';

// These CommonJS packages are the functions themselves, though their types declare a default export.
const louvain = louvainModule as unknown as typeof louvainModule.default;
const forceAtlas2 = forceAtlas2Module as unknown as typeof forceAtlas2Module.default;
const betweenness = betweennessModule as unknown as typeof betweennessModule.default;

const SEED = 1;
const ITERATIONS = 300;

/** Places, communities and brokers, from the ties with both directions added up. */
export function analyseNetwork(
  size: number,
  edges: TieNetwork['edges'],
): Pick<NetworkNode, 'x' | 'y' | 'community' | 'betweenness'>[] {
  if (size === 0) return [];
  const random = createRandom(SEED);
  const graph = new UndirectedGraph<{ x: number; y: number }, { weight: number }>();
  for (let node = 0; node < size; node++) graph.addNode(node, { x: random() * 100, y: random() * 100 });
  for (const { from, to, messages } of edges)
    graph.updateEdge(from, to, ({ weight = 0 }) => ({ weight: weight + messages }));

  // With raw counts, one robot's thousands of messages would outweigh everyone else's.
  const damped = (edge: string): number => Math.log1p(graph.getEdgeAttribute(edge, 'weight'));
  const communities = louvain(graph, { rng: random, getEdgeWeight: damped });
  const largestFirst = [...Map.groupBy(graph.nodes(), (node) => communities[node])]
    .sort(([, a], [, b]) => b.length - a.length)
    .map(([community]) => community);
  // A strong tie is a short path.
  const brokerage = betweenness(graph, {
    getEdgeWeight: (_, { weight }) => 1 / weight,
    normalized: size > 2,
  });
  const places = forceAtlas2(graph, {
    iterations: ITERATIONS,
    // Raw counts would pull the busiest pairs into one dot.
    getEdgeWeight: (edge) => damped(edge) / 4,
    settings: { scalingRatio: 10, strongGravityMode: true, gravity: 0.3, slowDown: 3 },
  });
  const [xs, ys] = (['x', 'y'] as const).map((axis) => spread(graph.mapNodes((node) => places[node][axis])));
  return graph.nodes().map((node, at) => ({
    x: xs[at],
    y: ys[at],
    community: largestFirst.indexOf(communities[node]),
    betweenness: brokerage[node],
  }));
}

/** From 0 to 1, halfway between position and rank, so that outliers do not squeeze the rest together. */
function spread(values: number[]): number[] {
  const sorted = values.toSorted((a, b) => a - b);
  const range = sorted[sorted.length - 1] - sorted[0];
  return values.map((value) =>
    range > 0 ? ((value - sorted[0]) / range + sorted.indexOf(value) / (sorted.length - 1)) / 2 : 0.5,
  );
}
