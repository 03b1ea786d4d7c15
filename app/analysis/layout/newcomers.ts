// A map is never drawn again for new documents: each gets a spot among the others of its matter.

import type { Point } from '../../drawing/geometry.ts';
import { columnOf, dot, total } from '../../numeric/dense.ts';
import { createRandom, type Random } from '../../numeric/random.ts';
import type { MapMatter, MapScene, Subcluster } from '../../protocol/map.ts';
import type { Layout } from './layout.ts';
import { clusterBearings, meanDirection, secondCluster } from './memberships.ts';

export interface Newcomer {
  document: number;
  cluster: number;
  topic: number | null;
  /** Its row of H. */
  amounts: Float32Array;
}

/** Of so many random spots, a document takes the one that lies furthest the way that it leans. */
const SPOTS_TRIED = 2;
/** A patch of one or two documents has no area. */
const SCATTER = 0.5;

/** A copy with the newcomers last. A spot depends on no other newcomer. Those whose cluster has no disc are left out. */
export function addNewcomers(scene: MapScene, profiles: Layout['profiles'], newcomers: Newcomer[]): MapScene {
  const { clusters, subclusters } = structuredClone({
    clusters: scene.clusters,
    subclusters: scene.subclusters,
  });
  const homes = new Map<number | null | undefined, { index: number; matter?: MapMatter }>();
  subclusters.forEach(({ topic, matters = [] }, index) => {
    if (topic !== undefined) homes.set(topic, { index });
    for (const matter of matters) homes.set(matter.id, { index, matter });
  });
  const discs = new Map(
    clusters.map((disc) => [disc.id, { disc, bearings: clusterBearings(disc, clusters, profiles.rows) }]),
  );
  const patches = Map.groupBy(subclusters.keys(), (index) => subclusters[index].cluster);
  const means = subclusters.map((_, index) => columnOf(profiles, index));
  const added = newcomers.flatMap(({ document, cluster, topic, amounts }) => {
    const home = discs.get(cluster);
    if (!home) return [];
    const sum = total(amounts) || 1;
    const shares = amounts.map((amount) => amount / sum);
    const { index, matter } = homes.get(topic) ?? {
      index: nearestPatch(patches.get(cluster) ?? [], subclusters, means, shares),
    };
    for (const shape of [home.disc, subclusters[index], matter]) if (shape) shape.size++;
    const lean = meanDirection(
      shares.map((share, column) => share - means[index][column]),
      home.bearings,
    );
    const spot = chooseSpot(matter ?? subclusters[index], lean, createRandom(document));
    return { ...spot, ids: document, subcluster: index, second: secondCluster(shares, cluster) };
  });
  const extend = <Values extends Int32Array | Float32Array>(
    name: keyof (typeof added)[number],
    longer: Values,
  ): Values => {
    longer.set(scene.documents[name]);
    longer.set(
      added.map((one) => one[name]),
      scene.documents.ids.length,
    );
    return longer;
  };
  const length = scene.documents.ids.length + added.length;
  const documents = {
    ids: extend('ids', new Int32Array(length)),
    x: extend('x', new Float32Array(length)),
    y: extend('y', new Float32Array(length)),
    subcluster: extend('subcluster', new Int32Array(length)),
    second: extend('second', new Int32Array(length)),
  };
  return { ...scene, clusters, subclusters, documents };
}

/** For a document without a topic: the patch whose shares are most like its own, and if possible one that is no topic. */
function nearestPatch(
  indices: number[],
  subclusters: Subcluster[],
  means: Float32Array[],
  shares: Float32Array,
): number {
  const open = indices.filter((index) => subclusters[index].topic === undefined);
  const gap = (index: number): number => dot(means[index], means[index]) - 2 * dot(means[index], shares);
  return (open.length > 0 ? open : indices).reduce((best, index) => (gap(index) < gap(best) ? index : best));
}

/** Within the outline, by way of the triangles between the centre and its edges. */
function chooseSpot(
  { x, y, outline }: Pick<Subcluster, 'x' | 'y' | 'outline'>,
  lean: Point,
  random: Random,
): Point {
  const corners = outline.map((corner) => ({ x: corner.x - x, y: corner.y - y }));
  const edges = corners.map((from, at) => [from, corners[(at + 1) % corners.length]]);
  const areas = edges.map(([from, to]) => Math.abs(from.x * to.y - from.y * to.x));
  const draw = (): Point => {
    let left = random() * total(areas);
    const edge = edges.at(areas.findIndex((area) => (left -= area) < 0));
    const [reach, along] = [Math.sqrt(random()), random()];
    if (!edge || total(areas) < SCATTER)
      return { x: SCATTER * Math.cos(2 * Math.PI * along), y: SCATTER * Math.sin(2 * Math.PI * along) };
    const [from, to] = edge;
    return { x: reach * (from.x + along * (to.x - from.x)), y: reach * (from.y + along * (to.y - from.y)) };
  };
  const pull = (spot: Point): number => spot.x * lean.x + spot.y * lean.y;
  const best = Array.from({ length: SPOTS_TRIED }, draw).reduce((one, other) =>
    pull(other) > pull(one) ? other : one,
  );
  return { x: x + best.x, y: y + best.y };
}
