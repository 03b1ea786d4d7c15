// Places documents that a fit never saw. Each thread or family goes as one, by three votes on its cluster: its text folded
// into the topics, the groups that are most like it in words and people, and the known documents that it is linked to.

import {
  columnNorms,
  type DenseMatrix,
  largest,
  rowOf,
  selectDenseRows,
  total,
} from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { inversePowers, rowSquares, scaleSparse, type SparseMatrix } from '../../numeric/sparse.ts';
import { typicality } from '../clustering/describe.ts';
import { foldIn } from '../clustering/fold-in.ts';
import { relabel, sumRows } from '../topics/labels.ts';
import { type Features, type Profiles, weighPeople } from './profiles.ts';

export interface Links {
  /** documents × known documents. A citation weighs 1. */
  weights: SparseMatrix;
  /** Of the known documents. */
  assigned: Int32Array;
  labels?: Int32Array;
}

export interface Newcomers extends Features {
  /** Any ids. Rows with the same one are placed together. */
  threads?: Int32Array;
  links?: Links;
  /** The cluster follows from the topics alone, as in a plain NMF. */
  plain?: boolean;
  /** Which clusters may take them. All, by default. */
  isOpen?: (cluster: number) => boolean;
  /** In place of `FAINT`. */
  faint?: number;
}

export interface Placement {
  /** documents × k, on the scale of topics of unit length. */
  H: DenseMatrix;
  /** From 0, or −1 where it fits nothing. */
  assigned: Int32Array;
  /** One of its cluster's, or −1. */
  labels: Int32Array;
  typicality: Float32Array;
}

/** In `Links.weights`, for all of a thread's or family's known documents together. */
export const THREAD_WEIGHT = 8;

const VOTES = { topics: 1, groups: 1, links: 2 };
/** So many of the most alike groups vote, each with the cube of its likeness. */
const VOTERS = 10;
/** Beside the cosine of the words. People write about many things, so they only break ties. */
const LIKENESS = { people: 0.1, link: 0.03 };
/** A text whose best cosine is below this share of a fitted document's usual one is about something else. */
const FAINT = 0.4;
const TERMS_LOOKED_UP = 64;

/** Memory grows with rows × k, so pass a large corpus in blocks of whole threads. */
export function placeDocuments(W: DenseMatrix, profiles: Profiles, block: Newcomers): Placement {
  const threads = relabel(block.threads ?? Int32Array.from({ length: block.text.rows }, (_, row) => row));
  const text = poolTexts(block.text, threads);
  const people = block.people && weighPeople(sumRows(block.people, threads), profiles.rarities);
  const links = block.links && { ...block.links, weights: sumRows(block.links.weights, threads) };
  const isOpen = block.isOpen ?? (() => true);
  const H = foldIn(W, text);
  const scales = columnNorms(W).map((norm, cluster) => (isOpen(cluster) ? norm : 0));
  const closed = [...profiles.clusters.keys()].filter((group) => !isOpen(profiles.clusters[group]));
  const groupsOf = Map.groupBy(profiles.clusters.keys(), (group) => profiles.clusters[group]);
  const [assigned, labels] = [0, 1].map(() => new Int32Array(H.rows));
  const likeness = new Float32Array(profiles.clusters.length);
  const votes = new Float64Array(W.columns);
  for (let row = 0; row < H.rows; row++) {
    const amounts = rowOf(H, row);
    for (let cluster = 0; cluster < H.columns; cluster++) amounts[cluster] *= scales[cluster];
    addCosines(likeness.fill(0), text, row, profiles.terms, 1);
    for (const group of closed) likeness[group] = -Infinity;
    const fits =
      Math.max(largest(amounts), largest(likeness)) > (block.faint ?? FAINT) * profiles.usualCosine;
    const linked = linksOf(links, row).filter(({ cluster }) => cluster >= 0 && isOpen(cluster));
    const degree = total(linked.map(({ weight }) => weight));
    // Words that fit nothing are not overruled by who wrote them.
    const counts = fits || degree > 0 || text.offsets[row + 1] === text.offsets[row];
    if (people && counts) addCosines(likeness, people, row, profiles.people, LIKENESS.people);

    const sum = total(amounts);
    votes.forEach(
      (_, cluster) => (votes[cluster] = fits && sum > 0 ? (VOTES.topics * amounts[cluster]) / sum : 0),
    );
    if (counts && !block.plain) addVotes(votes, VOTES.groups, nearestGroups(profiles, likeness));
    addVotes(votes, (VOTES.links * degree) / (degree + 1), linked);
    assigned[row] = topIndices(votes, 1, 0).at(0) ?? -1;
    const scale = assigned[row] < 0 ? 0 : (sum || profiles.usualCosine) / total(votes);
    votes.forEach((vote, cluster) => (amounts[cluster] = scale * vote));
    labels[row] = bestLabel(profiles, groupsOf.get(assigned[row]) ?? [], likeness, linked);
  }
  const placed = { H: selectDenseRows(H, threads), assigned: threads.map((thread) => assigned[thread]) };
  return {
    ...placed,
    labels: threads.map((thread) => labels[thread]),
    typicality: typicality(block.text, { ...placed, W }),
  };
}

/** As long as the longest of a thread's rows, since a short row says that the fit lacks most of its words. */
function poolTexts(text: SparseMatrix, threads: Int32Array): SparseMatrix {
  const sums = sumRows(text, threads);
  const longest = new Float64Array(sums.rows);
  rowSquares(text).forEach(
    (square, row) => (longest[threads[row]] = Math.max(longest[threads[row]], square)),
  );
  return scaleSparse(
    sums,
    inversePowers(rowSquares(sums), 0.5).map((scale, row) => scale * Math.sqrt(longest[row])),
  );
}

/** Only a row's heaviest entries are looked up: they are the rare ones, which few groups have. */
function addCosines(
  sums: Float32Array,
  rows: SparseMatrix,
  row: number,
  { offsets, indices, values }: SparseMatrix,
  factor: number,
): void {
  const start = rows.offsets[row];
  for (const entry of topIndices(rows.values.subarray(start, rows.offsets[row + 1]), TERMS_LOOKED_UP, 0)) {
    const [column, weight] = [rows.indices[start + entry], factor * rows.values[start + entry]];
    for (let at = offsets[column], end = offsets[column + 1]; at < end; at++)
      sums[indices[at]] += weight * values[at];
  }
}

interface Vote {
  cluster: number;
  weight: number;
  label?: number;
}

function nearestGroups({ clusters }: Profiles, likeness: Float32Array): Vote[] {
  return topIndices(likeness, VOTERS, 0).map((group) => ({
    cluster: clusters[group],
    weight: likeness[group] ** 3,
  }));
}

function linksOf(links: Links | undefined, row: number): Vote[] {
  if (!links) return [];
  const { offsets, indices, values } = links.weights;
  return Array.from(indices.subarray(offsets[row], offsets[row + 1]), (known, at) => ({
    cluster: links.assigned[known],
    label: links.labels?.[known],
    weight: values[offsets[row] + at],
  }));
}

/** Together they add `share`. */
function addVotes(sums: Float64Array, share: number, votes: Vote[]): void {
  const sum = votes.reduce((all, { weight }) => all + weight, 0);
  if (sum > 0) for (const { cluster, weight } of votes) sums[cluster] += (share * weight) / sum;
}

function bestLabel({ labels }: Profiles, groups: number[], likeness: Float32Array, linked: Vote[]): number {
  const degrees = new Map<number | undefined, number>();
  for (const { label, weight } of linked) degrees.set(label, (degrees.get(label) ?? 0) + weight);
  let [best, most] = [-1, 0];
  for (const group of groups) {
    const label = labels[group];
    const score = likeness[group] + (degrees.size > 0 ? LIKENESS.link * (degrees.get(label) ?? 0) : 0);
    if (label >= 0 && score > most) [best, most] = [label, score];
  }
  return best;
}
