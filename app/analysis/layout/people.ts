import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { distance, type Point } from '../../drawing/geometry.ts';
import type { MapCluster } from '../../protocol/map.ts';
import { bridgeOf, documentWeight, type Stake } from '../bridging.ts';
import { type Layout, streetWidth } from './layout.ts';
import { sunflowerSeat } from './seats.ts';

/** One entry for each person. */
export interface PeoplePlaces {
  x: Float32Array;
  y: Float32Array;
}

/** The point is the weighted sum of the documents' places. */
type PlacedStake = Stake & Point;

/**
 * People stand among their documents, or, if they bridge clusters, in the street between those.
 * `incidence` is people × documents, with the columns in the order of the layout and no empty row.
 */
export function placePeople(layout: Omit<Layout, 'profiles'>, incidence: SparseMatrix): PeoplePlaces {
  const weights = Float32Array.from(columnCounts(incidence), documentWeight);
  const street = streetWidth(layout.clusters);
  const stepAside = createCrowd();
  const [x, y] = [0, 1].map(() => new Float32Array(incidence.rows));
  for (let person = 0; person < incidence.rows; person++) {
    const rows = incidence.indices.subarray(incidence.offsets[person], incidence.offsets[person + 1]);
    const stakes = stakesOf(rows, weights, layout);
    const bridge = bridgeOf(stakes);
    const place = bridge
      ? intoStreet(stepAside(centreOfStakes(bridge.stakes)), layout.clusters, street)
      : stepAside(centreOfStakes(stakes.slice(0, 1)));
    x[person] = place.x;
    y[person] = place.y;
  }
  return { x, y };
}

/** The heaviest first. Unassigned documents count only for someone who has no others. */
function stakesOf(
  rows: Int32Array,
  weights: Float32Array,
  { documents, districts }: Omit<Layout, 'profiles'>,
): PlacedStake[] {
  const stakes = new Map<number, PlacedStake>();
  for (const row of rows) {
    const { cluster } = districts[documents.district[row]];
    const stake = stakes.get(cluster) ?? { documents: 0, weight: 0, x: 0, y: 0 };
    stake.documents++;
    stake.weight += weights[row];
    stake.x += weights[row] * documents.x[row];
    stake.y += weights[row] * documents.y[row];
    stakes.set(cluster, stake);
  }
  if (stakes.size > 1) stakes.delete(UNASSIGNED);
  return [...stakes.values()].sort((first, second) => second.weight - first.weight);
}

/** Weighs each stake by its square: a plain mean would put every busy person in the middle of the map. */
function centreOfStakes(stakes: readonly PlacedStake[]): Point {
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
