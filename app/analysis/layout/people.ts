import { columnCounts, type SparseMatrix } from '../../numeric/sparse.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { distance, type Point } from '../../drawing/geometry.ts';
import type { MapCluster } from '../../protocol/map.ts';
import { bridgeOf, documentWeight, type Involvement } from '../bridging.ts';
import { type Layout, gapWidth } from './layout.ts';
import { sunflowerSlot } from './slots.ts';

/** One entry for each person. */
export interface PeoplePlaces {
  x: Float32Array;
  y: Float32Array;
}

/** The point is the weighted sum of the documents' places. */
type PlacedInvolvement = Involvement & Point;

/**
 * People stand among their documents, or, if they bridge clusters, in the gap between those.
 * `incidence` is people × documents, with the columns in the order of the layout and no empty row.
 */
export function placePeople(layout: Omit<Layout, 'profiles'>, incidence: SparseMatrix): PeoplePlaces {
  const weights = Float32Array.from(columnCounts(incidence), documentWeight);
  const gap = gapWidth(layout.clusters);
  const stepAside = createCrowd();
  const [x, y] = [0, 1].map(() => new Float32Array(incidence.rows));
  for (let person = 0; person < incidence.rows; person++) {
    const rows = incidence.indices.subarray(incidence.offsets[person], incidence.offsets[person + 1]);
    const involvements = involvementsOf(rows, weights, layout);
    const bridge = bridgeOf(involvements);
    const place = bridge
      ? intoGap(stepAside(centreOfInvolvements(bridge.involvements)), layout.clusters, gap)
      : stepAside(centreOfInvolvements(involvements.slice(0, 1)));
    x[person] = place.x;
    y[person] = place.y;
  }
  return { x, y };
}

/** The heaviest first. Unassigned documents count only for someone who has no others. */
function involvementsOf(
  rows: Int32Array,
  weights: Float32Array,
  { documents, subclusters }: Omit<Layout, 'profiles'>,
): PlacedInvolvement[] {
  const involvements = new Map<number, PlacedInvolvement>();
  for (const row of rows) {
    const { cluster } = subclusters[documents.subcluster[row]];
    const involvement = involvements.get(cluster) ?? { documents: 0, weight: 0, x: 0, y: 0 };
    involvement.documents++;
    involvement.weight += weights[row];
    involvement.x += weights[row] * documents.x[row];
    involvement.y += weights[row] * documents.y[row];
    involvements.set(cluster, involvement);
  }
  if (involvements.size > 1) involvements.delete(UNASSIGNED);
  return [...involvements.values()].sort((first, second) => second.weight - first.weight);
}

/** Weighs each involvement by its square: a plain mean would put every busy person in the middle of the map. */
function centreOfInvolvements(involvements: readonly PlacedInvolvement[]): Point {
  const total = involvements.reduce((sum, { weight }) => sum + weight ** 2, 0);
  return {
    x: involvements.reduce((sum, { x, weight }) => sum + x * weight, 0) / total,
    y: involvements.reduce((sum, { y, weight }) => sum + y * weight, 0) / total,
  };
}

function intoGap(place: Point, clusters: readonly MapCluster[], gap: number): Point {
  const host = clusters.find((cluster) => distance(cluster, place) < cluster.radius + gap / 2);
  if (!host) return place;
  const angle = Math.atan2(place.y - host.y, place.x - host.x);
  const radius = host.radius + gap / 2;
  return { x: host.x + radius * Math.cos(angle), y: host.y + radius * Math.sin(angle) };
}

/** People with the same documents would share a spot, so each who comes to one takes the next slot around it. */
function createCrowd(): (place: Point) => Point {
  const visitors = new Map<string, number>();
  return ({ x, y }) => {
    const spot = `${Math.round(x)} ${Math.round(y)}`;
    const earlier = visitors.get(spot) ?? 0;
    visitors.set(spot, earlier + 1);
    const slot = sunflowerSlot(earlier + 1);
    return { x: x + slot.x, y: y + slot.y };
  };
}
