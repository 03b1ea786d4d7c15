import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { distance, type Point } from '../../protocol/geometry.ts';
import type { MapCluster } from '../../protocol/map.ts';
import { type Layout, streetWidth } from './layout.ts';
import { sunflowerSeat } from './seats.ts';

/** Someone bridges clusters with at least this weight of documents outside their main one, and this share. */
const BRIDGING_WEIGHT = 2;
const BRIDGING_SHARE = 1 / 3;

/** One entry for each person. */
export interface PeoplePlaces {
  x: Float32Array;
  y: Float32Array;
  /** 0 for someone who keeps to one cluster; higher for more documents spread over more clusters. */
  bridging: Float32Array;
}

/** A person's documents in one cluster: their weight, and the weighted sum of their places. */
interface Stake extends Point {
  cluster: number;
  weight: number;
}

/**
 * People stand among their documents, or, if they bridge clusters, in the street between those.
 * `incidence` is people × documents, with the columns in the order of the layout and no empty row.
 */
export function placePeople(layout: Omit<Layout, 'profiles'>, incidence: SparseMatrix): PeoplePlaces {
  // Being one of hundreds on a circular says little about a person.
  const weights = Float32Array.from(columnCounts(incidence), (people) => Math.min(1, 2 / Math.sqrt(people)));
  const street = streetWidth(layout.clusters);
  const stepAside = createCrowd();
  const [x, y, bridging] = [0, 1, 2].map(() => new Float32Array(incidence.rows));
  for (let person = 0; person < incidence.rows; person++) {
    const rows = incidence.indices.subarray(incidence.offsets[person], incidence.offsets[person + 1]);
    const stakes = stakesOf(rows, weights, layout);
    bridging[person] = bridgingOf(stakes);
    const place =
      bridging[person] > 0
        ? intoStreet(stepAside(centreOfStakes(stakes)), layout.clusters, street)
        : stepAside(centreOfStakes(stakes.slice(0, 1)));
    x[person] = place.x;
    y[person] = place.y;
  }
  return { x, y, bridging };
}

/** The heaviest first. Unassigned documents count only for someone who has no others. */
function stakesOf(
  rows: Int32Array,
  weights: Float32Array,
  { documents, districts }: Omit<Layout, 'profiles'>,
): Stake[] {
  const stakes = new Map<number, Stake>();
  for (const row of rows) {
    const { cluster } = districts[documents.district[row]];
    const stake = stakes.get(cluster) ?? { cluster, weight: 0, x: 0, y: 0 };
    stake.weight += weights[row];
    stake.x += weights[row] * documents.x[row];
    stake.y += weights[row] * documents.y[row];
    stakes.set(cluster, stake);
  }
  if (stakes.size > 1) stakes.delete(UNASSIGNED);
  return [...stakes.values()].sort((first, second) => second.weight - first.weight);
}

/** The entropy of their spread over the clusters, times the logarithm of what lies outside the main one. */
function bridgingOf(stakes: readonly Stake[]): number {
  const total = stakes.reduce((sum, { weight }) => sum + weight, 0);
  const elsewhere = total - stakes[0].weight;
  if (elsewhere < Math.max(BRIDGING_WEIGHT, BRIDGING_SHARE * total)) return 0;
  const entropy = stakes.reduce((sum, { weight }) => sum - (weight / total) * Math.log(weight / total), 0);
  return entropy * Math.log1p(elsewhere);
}

/** Weighs each stake by its square: a plain mean would put every busy person in the middle of the map. */
function centreOfStakes(stakes: readonly Stake[]): Point {
  const total = stakes.reduce((sum, { weight }) => sum + weight ** 2, 0);
  return {
    x: stakes.reduce((sum, { x, weight }) => sum + x * weight, 0) / total,
    y: stakes.reduce((sum, { y, weight }) => sum + y * weight, 0) / total,
  };
}

function intoStreet(place: Point, clusters: readonly MapCluster[], street: number): Point {
  const host = clusters.find((cluster) => distance(cluster, place) < cluster.radius + street / 2);
  if (!host) return place;
  const angle = Math.atan2(place.y - host.y, place.x - host.x);
  const radius = host.radius + street / 2;
  return { x: host.x + radius * Math.cos(angle), y: host.y + radius * Math.sin(angle) };
}

/** People with the same documents would share a spot, so each who comes to one takes the next seat around it. */
function createCrowd(): (place: Point) => Point {
  const visitors = new Map<string, number>();
  return ({ x, y }) => {
    const spot = `${Math.round(x)} ${Math.round(y)}`;
    const earlier = visitors.get(spot) ?? 0;
    visitors.set(spot, earlier + 1);
    const seat = sunflowerSeat(earlier + 1);
    return { x: x + seat.x, y: y + seat.y };
  };
}
