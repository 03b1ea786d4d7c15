import { type DenseMatrix, fromColumns, rowOf, selectDenseRows, zeros } from '../../numeric/dense.ts';
import { createRandom, type Random } from '../../numeric/random.ts';
import { selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import { convexHull, type Point } from '../../drawing/geometry.ts';
import type { Subcluster, MapCluster, MapDocuments, MapMatter } from '../../protocol/map.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { Steps } from '../steps.ts';
import { arrangeDiscs, pressTogether } from './discs.ts';
import { divide, undivided } from './subclusters.ts';
import { divideByTopics, type Patch, type TopicPlaces } from './topics.ts';
import {
  bearingsFrom,
  clusterBearings,
  groupRows,
  meanDirection,
  clusterSimilarity,
  meanRow,
  secondCluster,
  sharesOf,
} from './memberships.ts';
import { subclusterSlots, divideSlots, evenOrder, matchSlots, discRadius } from './slots.ts';

/** Between two clusters, as a share of the typical radius. People who bridge clusters stand there. */
const GAP = 0.26;
/** How much likeness to the other subclusters counts beside shares of other clusters. */
const SUBCLUSTER_PULL = 0.3;

export interface Texts {
  /** documents × words */
  counts: SparseMatrix;
  words: readonly string[];
}

/** One entry or row for each document, unless it says otherwise. */
export interface LayoutInput {
  ids: Int32Array;
  /** Cluster ids. */
  assigned: Int32Array;
  /** documents × k */
  H: DenseMatrix;
  /** terms × k */
  W: DenseMatrix;
  /** What gives the subclusters: the run's topics, or else its texts. */
  divisions: TopicPlaces | Texts;
  seed: number;
  /** An earlier map whose arrangement is to be kept. */
  earlier?: Pick<MapDocuments, 'ids' | 'x' | 'y'>;
}

export interface Layout {
  clusters: MapCluster[];
  subclusters: Subcluster[];
  documents: MapDocuments;
  /** k × subclusters: each subcluster's mean shares of the clusters. */
  profiles: DenseMatrix;
}

interface PlacedSubcluster {
  subcluster: Subcluster;
  profile: Float32Array;
  /** Neighbours on the map follow each other. */
  documents: (Point & { id: number; second: number })[];
}

export function* layOut(input: LayoutInput): Steps<Layout> {
  const random = createRandom(input.seed);
  const members = groupRows(input.assigned, input.H.columns + 1);
  const clusters = placeClusters(input, members, random);
  const filled: PlacedSubcluster[] = [];
  for (const [done, cluster] of clusters.entries()) {
    yield { stage: 'Drawing the map', done, total: clusters.length };
    filled.push(...fillCluster(input, cluster, members[cluster.id], clusters, random));
  }
  return {
    clusters,
    subclusters: filled.map(({ subcluster }) => subcluster),
    documents: spreadEvenly(filled),
    profiles: fromColumns(
      input.H.columns,
      filled.map(({ profile }) => profile),
    ),
  };
}

export function gapWidth(clusters: readonly { radius: number }[]): number {
  return GAP * Math.sqrt(clusters.reduce((sum, { radius }) => sum + radius ** 2, 0) / clusters.length);
}

/** In the order of their ids, with the unassigned last. */
function placeClusters(input: LayoutInput, members: readonly number[][], random: Random): MapCluster[] {
  const ids = [...members.keys().drop(1), UNASSIGNED].filter((id) => members[id].length > 0);
  const rims = ids.map((id) => ({ radius: 1.03 * discRadius(members[id].length) + 0.8 }));
  const halfGap = gapWidth(rims) / 2;
  const radii = rims.map(({ radius }) => radius + halfGap);
  const anchors = input.earlier && earlierCentres(input, input.earlier);
  const profiles = (): Float32Array[] => ids.map((id) => meanRow(sharesOf(input.H, members[id])));
  const discs = anchors
    ? pressTogether(
        ids.map((id, index) => ({ ...anchors[id], radius: radii[index] })),
        random,
      )
    : arrangeDiscs(radii, clusterSimilarity(ids, profiles(), input.W), random);
  return ids.map((id, index) => ({ ...discs[index], ...rims[index], id, size: members[id].length }));
}

/** By cluster id: where its documents were on the earlier map, on average. */
function earlierCentres(
  { ids, assigned, H }: LayoutInput,
  earlier: NonNullable<LayoutInput['earlier']>,
): Point[] {
  const rowsNow = earlier.ids.map(rowFinder(ids));
  const groups = groupRows(
    rowsNow.map((row) => (row < 0 ? -1 : assigned[row])),
    H.columns + 1,
  );
  return groups.map((rows) => ({
    x: rows.reduce((sum, row) => sum + earlier.x[row] / rows.length, 0),
    y: rows.reduce((sum, row) => sum + earlier.y[row] / rows.length, 0),
  }));
}

function patchesOf(
  { divisions }: LayoutInput,
  cluster: number,
  rows: readonly number[],
  shares: DenseMatrix,
  random: Random,
): { patches: Patch[]; affinity: DenseMatrix } {
  if ('nodes' in divisions)
    return { patches: divideByTopics(divisions, cluster, rows), affinity: zeros(rows.length, 0) };
  const { counts, words } = divisions;
  const { members, keywords, affinity } =
    cluster === UNASSIGNED
      ? undivided(rows.length)
      : divide(selectRows(counts, rows), shares, cluster, random);
  const patches = members.map((group, index) => ({
    keywords: keywords[index].map((word) => words[word]),
    parts: [{ members: group }],
  }));
  return { patches, affinity };
}

function fillCluster(
  input: LayoutInput,
  home: MapCluster,
  rows: readonly number[],
  clusters: readonly MapCluster[],
  random: Random,
): PlacedSubcluster[] {
  const { ids, H } = input;
  const shares = sharesOf(H, rows);
  const { patches, affinity } = patchesOf(input, home.id, rows, shares, random);
  const members = patches.map(({ parts }) => parts.flatMap((part) => part.members));
  const bearings = clusterBearings(home, clusters, H.columns);
  const profiles = members.map((group) => meanRow(selectDenseRows(shares, group)));
  const slots = subclusterSlots(
    members.map((group) => group.length),
    profiles.map((profile) => meanDirection(profile, bearings)),
    random,
  ).map((places) => places.map(({ x, y }) => ({ x: home.x + x, y: home.y + y })));
  const centres = slots.map(centreOf);

  return members.map((group, index) => {
    const towardsSubclusters = bearingsFrom(centres[index], centres);
    const wishOf = (member: number): Point & { member: number } => {
      const far = meanDirection(rowOf(shares, member), bearings);
      const near = meanDirection(rowOf(affinity, member), towardsSubclusters);
      return { member, x: far.x + SUBCLUSTER_PULL * near.x, y: far.y + SUBCLUSTER_PULL * near.y };
    };
    const { topic, keywords, parts } = patches[index];
    const places = divideSlots(
      slots[index],
      parts.map((part) => part.members.length),
    );
    const documents: PlacedSubcluster['documents'] = [];
    parts.forEach((part, at) => {
      matchSlots(part.members.map(wishOf), places[at], ({ member }, { x, y }) => {
        documents.push({
          x,
          y,
          id: ids[rows[member]],
          second: secondCluster(rowOf(shares, member), home.id),
        });
      });
    });
    const matters = parts.flatMap(({ matter }, at) => (matter ? { ...shapeOf(places[at]), ...matter } : []));
    const subcluster = {
      ...shapeOf(slots[index]),
      cluster: home.id,
      keywords,
      ...(topic !== undefined && { topic, matters }),
    };
    return { subcluster, profile: profiles[index], documents };
  });
}

function shapeOf(slots: Point[]): Omit<MapMatter, 'id' | 'name'> {
  return {
    ...centreOf(slots),
    radius: discRadius(slots.length),
    size: slots.length,
    outline: convexHull(slots),
  };
}

function centreOf(points: readonly Point[]): Point {
  return {
    x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
    y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
  };
}

/** Neighbours follow each other on the walk, so an even sample of the walk is one of the map. */
function spreadEvenly(filled: readonly PlacedSubcluster[]): MapDocuments {
  const walk = filled.flatMap(({ documents }) => documents);
  const subclusters = filled.flatMap(({ documents }, subcluster) => documents.map(() => subcluster));
  const order = evenOrder(walk.length);
  return {
    ids: order.map((at) => walk[at].id),
    x: Float32Array.from(order, (at) => walk[at].x),
    y: Float32Array.from(order, (at) => walk[at].y),
    subcluster: order.map((at) => subclusters[at]),
    second: order.map((at) => walk[at].second),
  };
}
