import {
  contains,
  distance,
  insidePolygon,
  type Point,
  project,
  unproject,
} from '../../app/drawing/geometry.ts';
import type { SceneIndex } from './scene-index.ts';
import type { Link } from './links.ts';
import { isOpen, type Viewport, visibleMatters } from './viewport.ts';
import type { PersonMark, MapLabel, Target } from './labels.ts';

/** In pixels: how far the pointer may miss. */
const TOLERANCE = 4;

export interface Pickable {
  sceneIndex: SceneIndex;
  viewport: Viewport;
  marks: readonly PersonMark[];
  mapLabels: readonly MapLabel[];
  links: readonly Link[];
  /** Rows of the documents that can be pointed at, and their radius in pixels. */
  rows: readonly number[];
  radius: number;
  /** Such dots can be pointed at even beneath a name. */
  dotsStandOut: boolean;
}

/** What is under a pixel, the smallest things first. Found by geometry: reading pixels back stalls software GL. */
export function pick(pixel: Point, pickable: Pickable): Target | undefined {
  const { sceneIndex, viewport, marks, mapLabels, links, rows, radius, dotsStandOut } = pickable;
  const { projection } = viewport;
  const away = (point: Point): number => distance(pixel, project(point, projection));

  const mark = nearest(marks, (each) => distance(pixel, each) - each.radius, TOLERANCE);
  if (mark) return { kind: 'person', person: mark.person };
  const row = nearest(rows, (each) => away(sceneIndex.pointAt(each)), Math.max(radius + 1, TOLERANCE));
  const dot: Target | undefined =
    row === undefined ? undefined : { kind: 'document', id: sceneIndex.scene.documents.ids[row] };
  const name = mapLabels.find(({ box }) => contains(box, pixel.x, pixel.y))?.request.target;
  const top = dotsStandOut ? (dot ?? name) : (name ?? dot);
  if (top) return top;
  const link = nearest(
    links,
    ({ from, to }) => distanceToSegment(pixel, project(from, projection), project(to, projection)),
    TOLERANCE,
  );
  if (link) return { kind: 'link', link };

  const { clusters, subclusters } = sceneIndex.scene;
  const cluster = nearest(clusters, (each) => away(each) - each.radius * projection.scale, TOLERANCE);
  if (!cluster) return undefined;
  const spot = unproject(pixel, projection);
  const index = subclusters.findIndex(
    (subcluster) =>
      subcluster.cluster === cluster.id &&
      subcluster.keywords.length > 0 &&
      insidePolygon(subcluster.outline)(spot),
  );
  if (index < 0 || !isOpen(cluster, viewport)) return { kind: 'cluster', id: cluster.id };
  const matter = visibleMatters(subclusters[index], viewport).findIndex(({ outline }) =>
    insidePolygon(outline)(spot),
  );
  return { kind: 'subcluster', index, ...(matter >= 0 && { matter }) };
}

function nearest<Item>(
  items: readonly Item[],
  gapTo: (item: Item) => number,
  limit: number,
): Item | undefined {
  let best: Item | undefined;
  let least = limit;
  for (const item of items) {
    const gap = gapTo(item);
    if (gap > least) continue;
    least = gap;
    best = item;
  }
  return best;
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const along = ((point.x - from.x) * x + (point.y - from.y) * y) / (x * x + y * y || 1);
  const share = Math.min(1, Math.max(0, along));
  return distance(point, { x: from.x + share * x, y: from.y + share * y });
}
