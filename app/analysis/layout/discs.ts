/**
 * Places discs so that similar ones lie together and none overlap. The arrangement minimises stress by
 * stochastic gradient descent (Zheng, Pawar and Goodman, 2018), and is then pressed together.
 */
import { type DenseMatrix, rowOf } from '../../numeric/dense.ts';
import { type Random, shuffle } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { type Disc, distance, type Point } from '../../drawing/geometry.ts';

/** Width over height: about that of the window's map and of a figure in a report. */
const ASPECT = 1.25;
const STARTS = 8;
const STRESS_SWEEPS = 40;
const PRESS_SWEEPS = 300;
/** Over-relaxation: parting discs by more than they overlap settles a crowd sooner. */
const OVERSHOOT = 1.5;
const ROUNDING_ERROR = 1e-3;
/** Visits to pairs in one phase. With hundreds of discs, this buys fewer starts and sweeps. */
const PAIR_BUDGET = 1e7;

interface Pair {
  first: number;
  second: number;
  length: number;
  weight: number;
}

/** `likeness` is discs × discs and symmetric. */
export function arrangeDiscs(radii: readonly number[], likeness: DenseMatrix, random: Random): Disc[] {
  const pairs = idealPairs(radii, likeness);
  const starts = Math.min(STARTS, Math.ceil(PAIR_BUDGET / 10 / (STRESS_SWEEPS * (pairs.length + 1))));
  const tries = Array.from({ length: starts }, () => {
    const discs = radii.map((radius) => ({ x: random(), y: random(), radius }));
    reduceStress(discs, pairs, random);
    return { discs, stress: stressOf(discs, pairs) };
  });
  const { discs } = tries.reduce((best, next) => (next.stress < best.stress ? next : best));
  return pressTogether(turnToLandscape(discs), random);
}

/** Closes the gaps and opens the overlaps of an arrangement, and otherwise keeps it. */
export function pressTogether(arrangement: readonly Disc[], random: Random): Disc[] {
  // The jitter parts discs that start on one spot.
  const discs = centred(arrangement).map(({ x, y, radius }) => ({
    x: x + 0.01 * radius * (random() - 0.5),
    y: y + 0.01 * radius * (random() - 0.5),
    radius,
  }));
  const sweeps = Math.min(PRESS_SWEEPS, Math.max(60, Math.ceil((2 * PAIR_BUDGET) / discs.length ** 2)));
  for (let sweep = 0; sweep < sweeps; sweep++) {
    // Pressure adds up towards the middle, so many discs bear less of it than few.
    const pull = Math.min(0.12, 3 / discs.length) * Math.max(0, 1 - sweep / (0.8 * sweeps)) ** 2;
    for (const disc of discs) {
      disc.x *= 1 - pull / ASPECT ** 2;
      disc.y *= 1 - pull;
    }
    eachOverlap(discs, (first, second) => moveApart(first, second, first.radius + second.radius, OVERSHOOT));
  }
  clearOverlaps(discs);
  return discs;
}

/** Whatever overlap is left: from the middle outwards, each disc backs away until it is clear of the earlier ones. */
function clearOverlaps(discs: readonly Disc[]): void {
  const placed: Disc[] = [];
  for (const disc of discs.toSorted(
    (first, second) => Math.hypot(first.x, first.y) - Math.hypot(second.x, second.y),
  )) {
    const angle = Math.atan2(disc.y, disc.x);
    while (placed.some((other) => distance(disc, other) < disc.radius + other.radius - ROUNDING_ERROR)) {
      disc.x += 0.1 * disc.radius * Math.cos(angle);
      disc.y += 0.1 * disc.radius * Math.sin(angle);
    }
    placed.push(disc);
  }
}

/** Ranks, unlike likeness itself, mean the same in every corpus: the n-th nearest belongs about √n discs away. */
function idealPairs(radii: readonly number[], likeness: DenseMatrix): Pair[] {
  const meanRadius = radii.reduce((sum, radius) => sum + radius, 0) / radii.length;
  const ranks = radii.map((_, disc) => {
    const others = topIndices(rowOf(likeness, disc), radii.length).filter((other) => other !== disc);
    const rankOf = new Int32Array(radii.length);
    others.forEach((other, rank) => (rankOf[other] = rank + 1));
    return rankOf;
  });
  return radii.flatMap((radius, first) =>
    radii.slice(0, first).map((otherRadius, second) => {
      const rank = Math.sqrt(ranks[first][second] * ranks[second][first]);
      const length = radius + otherRadius + 1.5 * meanRadius * (Math.sqrt(rank) - 1);
      return { first, second, length, weight: 1 / rank };
    }),
  );
}

function reduceStress(discs: Disc[], pairs: Pair[], random: Random): void {
  const [firstStep, lastStep] = [discs.length, 0.02];
  for (let sweep = 0; sweep < STRESS_SWEEPS; sweep++) {
    const step = firstStep * (lastStep / firstStep) ** (sweep / (STRESS_SWEEPS - 1));
    for (const { first, second, length, weight } of shuffle(pairs, random)) {
      moveApart(discs[first], discs[second], length, Math.min(1, step * weight));
    }
  }
}

function stressOf(discs: readonly Disc[], pairs: readonly Pair[]): number {
  return pairs.reduce(
    (sum, { first, second, length, weight }) =>
      sum + weight * (distance(discs[first], discs[second]) - length) ** 2,
    0,
  );
}

/** Goes a `share` of the way to centres that are `length` apart. The smaller disc moves more. */
function moveApart(first: Disc, second: Disc, length: number, share: number): void {
  const stretch =
    (share * (length / (distance(first, second) || length) - 1)) / (first.radius + second.radius);
  const [x, y] = [(second.x - first.x) * stretch, (second.y - first.y) * stretch];
  first.x -= x * second.radius;
  first.y -= y * second.radius;
  second.x += x * first.radius;
  second.y += y * first.radius;
}

function eachOverlap(discs: readonly Disc[], visit: (first: Disc, second: Disc) => void): void {
  for (let later = 1; later < discs.length; later++) {
    for (let earlier = 0; earlier < later; earlier++) {
      const reach = discs[earlier].radius + discs[later].radius;
      if (distance(discs[earlier], discs[later]) < reach) visit(discs[earlier], discs[later]);
    }
  }
}

/** Puts the origin at the centre of their area. */
function centred(discs: readonly Disc[]): Disc[] {
  const [x, y] = [meanOf(discs, (disc) => disc.x), meanOf(discs, (disc) => disc.y)];
  return discs.map((disc) => ({ ...disc, x: disc.x - x, y: disc.y - y }));
}

/** Lays the principal axis level. */
function turnToLandscape(arrangement: readonly Disc[]): Disc[] {
  const discs = centred(arrangement);
  const covariance = meanOf(discs, ({ x, y }) => x * y);
  const excess = meanOf(discs, ({ x, y }) => x * x - y * y);
  const angle = Math.atan2(2 * covariance, excess) / 2;
  const [cosine, sine] = [Math.cos(angle), Math.sin(angle)];
  return discs.map(({ x, y, radius }) => ({ x: x * cosine + y * sine, y: y * cosine - x * sine, radius }));
}

function meanOf(discs: readonly Disc[], value: (centre: Point) => number): number {
  const area = discs.reduce((sum, { radius }) => sum + radius ** 2, 0);
  return discs.reduce((sum, disc) => sum + disc.radius ** 2 * value(disc), 0) / area;
}
