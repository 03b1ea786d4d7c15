/**
 * Gives every document a slot of its own. A cluster's disc is filled with slots like the seeds of a sunflower
 * (Vogel, 1979), and shared among its subclusters by a power diagram whose cells have the subclusters' sizes.
 */
import type { Random } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { fromEntries } from '../../numeric/sparse.ts';
import { boundsOf, distance, type Point } from '../../drawing/geometry.ts';

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
/** Puts neighbouring slots about 1 apart. */
const SLOT_SCALE = 0.6;
/** The share of slots that are taken. The rest form the lanes between subclusters. */
const OCCUPANCY = 0.74;

/** The cells are fitted in the unit disc, on this many points. */
const FITTING_POINTS = 300;
const FITTING_SWEEPS = 40;
/** How far a cell's border is blurred during the fit, in squared lengths. */
const BLUR = 0.03;
/** How round a subcluster's corners are, as a length in the unit disc. */
const ROUNDING = 0.09;

interface Cell extends Point {
  weight: number;
}

export function sunflowerSlot(index: number): Point {
  const radius = SLOT_SCALE * Math.sqrt(index + 0.5);
  return { x: radius * Math.cos(index * GOLDEN_ANGLE), y: radius * Math.sin(index * GOLDEN_ANGLE) };
}

/** Of a disc that holds so many documents. */
export function discRadius(documents: number): number {
  return SLOT_SCALE * Math.sqrt(documents / OCCUPANCY);
}

/** As many slots as each subcluster has documents, around the origin. Each subcluster lies the way that it leans. */
export function subclusterSlots(
  sizes: readonly number[],
  leans: readonly Point[],
  random: Random,
): Point[][] {
  const documents = sizes.reduce((sum, size) => sum + size, 0);
  if (sizes.length === 1) return [Array.from({ length: documents }, (_, index) => sunflowerSlot(index))];
  // The lanes are equally wide if each subcluster has spare slots in proportion to its circumference.
  const circumference = sizes.reduce((sum, size) => sum + Math.sqrt(size), 0);
  const shares = sizes.map(
    (size) => (OCCUPANCY * size) / documents + ((1 - OCCUPANCY) * Math.sqrt(size)) / circumference,
  );
  const cells = fitCells(shares, startingCells(leans, random));
  const slots = unitSunflower(Math.ceil(documents / OCCUPANCY));
  const owners = slots.map((slot) => ownerOf(slot, cells));
  const depths = Float64Array.from(slots, (slot, index) => depthOf(slot, owners[index], cells));
  const taken = new Uint8Array(slots.length);
  return cells.map((cell, subcluster) => {
    // Should its cell be too small, a subcluster spills on to the nearest free slots.
    const merits = depths.map((depth, index) => {
      if (taken[index]) return -Infinity;
      return owners[index] === cell ? depth : -10 - distance(slots[index], cell);
    });
    return topIndices(merits, sizes[subcluster]).map((index) => {
      taken[index] = 1;
      return sunflowerSlot(index);
    });
  });
}

/**
 * Pairs each wish with a slot so that their order is kept both ways, by halving both at the median again and
 * again. Calls `slot` in an order in which neighbours follow each other.
 */
export function matchSlots<Wish extends Point>(
  wishes: Wish[],
  slots: Point[],
  slot: (wish: Wish, place: Point) => void,
): void {
  if (wishes.length === 1) {
    slot(wishes[0], slots[0]);
    return;
  }
  const { left, top, right, bottom } = boundsOf(slots);
  const order = right - left > bottom - top ? leftToRight : topToBottom;
  const half = wishes.length >> 1;
  wishes.sort(order);
  slots.sort(order);
  matchSlots(wishes.slice(0, half), slots.slice(0, half), slot);
  matchSlots(wishes.slice(half), slots.slice(half), slot);
}

/** Shares out the slots in compact patches of these sizes, by cutting across the longer side again and again. */
export function divideSlots(slots: Point[], sizes: number[]): Point[][] {
  if (sizes.length === 1) return [slots];
  const { left, top, right, bottom } = boundsOf(slots);
  const sorted = slots.toSorted(right - left > bottom - top ? leftToRight : topToBottom);
  let [groups, cut] = [1, sizes[0]];
  while (groups < sizes.length - 1 && cut + sizes[groups] / 2 < slots.length / 2) cut += sizes[groups++];
  return [
    ...divideSlots(sorted.slice(0, cut), sizes.slice(0, groups)),
    ...divideSlots(sorted.slice(cut), sizes.slice(groups)),
  ];
}

/** 0 … count − 1, such that every beginning is spread evenly: by the fraction of each multiple of the golden ratio. */
export function evenOrder(count: number): Int32Array {
  // Counted into as many buckets as there are fractions, which are spread so evenly that few share one.
  const order = new Int32Array(count).map((_, index) => index);
  const buckets = order.map((index) => count * (((index * GOLDEN_ANGLE) / (2 * Math.PI)) % 1));
  return fromEntries(count, count, buckets, order).indices;
}

function leftToRight(first: Point, second: Point): number {
  return first.x - second.x;
}

function topToBottom(first: Point, second: Point): number {
  return first.y - second.y;
}

function unitSunflower(count: number): Point[] {
  const radius = SLOT_SCALE * Math.sqrt(count);
  return Array.from({ length: count }, (_, index) => {
    const { x, y } = sunflowerSlot(index);
    return { x: x / radius, y: y / radius };
  });
}

/** Only how the leans differ matters, so they are centred and spread over half the disc. */
function startingCells(leans: readonly Point[], random: Random): Cell[] {
  const jittered = leans.map(({ x, y }) => ({ x: x + 1e-3 * random(), y: y + 1e-3 * random() }));
  const { left, top, right, bottom } = boundsOf(jittered);
  const extent = Math.max(right - left, bottom - top);
  return jittered.map(({ x, y }) => ({
    x: (x - (left + right) / 2) / extent,
    y: (y - (top + bottom) / 2) / extent,
    weight: 0,
  }));
}

/** Sinkhorn's scaling gives each cell its share of the area, while Lloyd's step keeps the cells plump. */
function fitCells(shares: readonly number[], cells: Cell[]): Cell[] {
  const points = unitSunflower(FITTING_POINTS);
  for (let sweep = 0; sweep < FITTING_SWEEPS; sweep++) {
    const sums = cells.map(() => ({ x: 0, y: 0, area: 0, claim: 0 }));
    // A wide blur at first lets the weights move fast.
    const blur = BLUR * Math.max(1, 6 * (1 - (2 * sweep) / FITTING_SWEEPS));
    for (const point of points) addClaims(sums, point, cells, blur);
    sums.forEach(({ x, y, area }, index) => {
      cells[index].x += (x / area - cells[index].x) / 4;
      cells[index].y += (y / area - cells[index].y) / 4;
      cells[index].weight += blur * Math.log(shares[index] / area);
    });
  }
  return cells;
}

/** Shares out one of the fitting points among the cells. */
function addClaims(
  sums: (Point & { area: number; claim: number })[],
  point: Point,
  cells: Cell[],
  blur: number,
): void {
  let total = 0;
  for (let at = 0; at < cells.length; at++)
    total += sums[at].claim = Math.exp(-powerOf(point, cells[at]) / blur);
  for (const sum of sums) {
    const share = sum.claim / (FITTING_POINTS * total);
    sum.area += share;
    sum.x += point.x * share;
    sum.y += point.y * share;
  }
}

function powerOf(point: Point, cell: Cell): number {
  return (point.x - cell.x) ** 2 + (point.y - cell.y) ** 2 - cell.weight;
}

function ownerOf(point: Point, cells: readonly Cell[]): Cell {
  return cells.reduce((best, cell) => (powerOf(point, cell) < powerOf(point, best) ? cell : best));
}

/** A soft minimum of the distances to the rim and to the cell's borders. The rim needs no lane, so it counts as further. */
function depthOf(point: Point, owner: Cell, cells: readonly Cell[]): number {
  let nearness = Math.exp((Math.sqrt(point.x ** 2 + point.y ** 2) - 1.02) / ROUNDING);
  for (const cell of cells) {
    if (cell === owner) continue;
    const border = (powerOf(point, cell) - powerOf(point, owner)) / (2 * distance(cell, owner));
    nearness += Math.exp(-border / ROUNDING);
  }
  return -ROUNDING * Math.log(nearness);
}
