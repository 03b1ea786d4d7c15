import { type DenseMatrix, unitDenseRows } from '../../numeric/dense.ts';
import { createRandom, type Random, randomInteger } from '../../numeric/random.ts';
import {
  filterEntries,
  fromEntries,
  mapEntries,
  multiply,
  rowSums,
  type SparseMatrix,
  transpose,
} from '../../numeric/sparse.ts';
import type { Steps } from '../steps.ts';
import type { LinkGraph } from './examples.ts';
import { memberShares } from './links.ts';
import { leadingSubspace } from './subspace.ts';

/** Grover and Leskovec's return and in–out parameters. */
interface WalkBias {
  p: number;
  q: number;
}

const WALK_LENGTH = 40;
const WINDOW = 10;
const MOST_WALKS_PER_NODE = 10;
const MOST_WALKS = 30_000;
/** Unbiased, staying near, and going far. */
const BIASES: WalkBias[] = [
  { p: 1, q: 1 },
  { p: 0.25, q: 4 },
  { p: 4, q: 0.25 },
];

const tablesByGraph = new WeakMap<LinkGraph, DenseMatrix[]>();

/** One table for each bias. They use no labels, so all splits of an evaluation share them. */
export function* node2vecTables(graph: LinkGraph, size: number): Steps<DenseMatrix[]> {
  const tables = tablesByGraph.get(graph)?.filter(({ columns }) => columns === size) ?? [];
  for (const bias of BIASES.slice(tables.length)) {
    yield { stage: 'Walking the links for node2vec', done: tables.length, total: BIASES.length };
    tables.push(node2vec(graph, size, bias, createRandom(0)));
  }
  tablesByGraph.set(graph, tables);
  return tables;
}

/**
 * nodes × size, with an RMS of about 0.3. The pairs that meet on biased walks are factorised, as positive
 * pointwise mutual information, which is what skip-gram does implicitly (Levy and Goldberg, 2014).
 */
function node2vec(graph: LinkGraph, size: number, bias: WalkBias, random: Random): DenseMatrix {
  const counts = countPairs(graph, bias, random);
  const totals = rowSums(counts);
  const total = totals.reduce((sum, count) => sum + count, 0);
  const information = filterEntries(
    mapEntries(counts, (count, node, other) => Math.log((count * total) / (totals[node] * totals[other]))),
    (value) => value > 0,
  );
  const vectors = unitDenseRows(multiply(information, leadingSubspace(information, size, random)));
  return { ...vectors, values: vectors.values.map((value) => 0.3 * Math.sqrt(size) * value) };
}

function countPairs(graph: LinkGraph, bias: WalkBias, random: Random): SparseMatrix {
  const count = graph.neighbours.rows;
  const walkFrom = walker(graph, bias, random);
  const walks = count * Math.max(1, Math.min(MOST_WALKS_PER_NODE, Math.floor(MOST_WALKS / count)));
  const [nodes, others]: number[][] = [[], []];
  for (let walk = 0; walk < walks; walk++) {
    const path = walkFrom(walk % count);
    // Two partners a position, the nearer the likelier, as under word2vec's shrinking window.
    for (let draw = 0; draw < 2 * path.length; draw++) {
      const at = draw >> 1;
      const partner = at + 1 + randomInteger(random, 1 + randomInteger(random, WINDOW));
      if (partner >= path.length) continue;
      nodes.push(path[at], path[partner]);
      others.push(path[partner], path[at]);
    }
  }
  return fromEntries(count, count, nodes, others);
}

/** Second-order walks by rejection. A hyperedge is crossed in one step, to any of its members. */
function walker(
  { neighbours, hyperedges }: LinkGraph,
  { p, q }: WalkBias,
  random: Random,
): (start: number) => number[] {
  const members = memberShares(hyperedges);
  const memberships = transpose(members);
  const width = ({ offsets }: SparseMatrix, row: number): number => offsets[row + 1] - offsets[row];
  const entry = (matrix: SparseMatrix, row: number, index: number): number =>
    matrix.indices[matrix.offsets[row] + index];
  const degree = (node: number): number => width(neighbours, node) + width(memberships, node);
  const propose = (node: number): number => {
    const choice = randomInteger(random, degree(node));
    if (choice < width(neighbours, node)) return entry(neighbours, node, choice);
    const edge = entry(memberships, node, choice - width(neighbours, node));
    return entry(members, edge, randomInteger(random, width(members, edge)));
  };
  const isLinked = (node: number, other: number): boolean =>
    neighbours.indices.subarray(neighbours.offsets[node], neighbours.offsets[node + 1]).includes(other);
  const largest = Math.max(1, 1 / p, 1 / q);

  return (start) => {
    const path = [start];
    for (let [before, node] = [-1, start]; path.length < WALK_LENGTH && degree(node) > 0;) {
      const next = propose(node);
      const weight =
        before < 0 ? largest : next === before ? 1 / p : q === 1 || isLinked(before, next) ? 1 : 1 / q;
      if (random() * largest >= weight) continue;
      path.push(next);
      [before, node] = [node, next];
    }
    return path;
  };
}
