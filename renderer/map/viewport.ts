import { type Box, type Projection, unproject } from '../../app/drawing/geometry.ts';
import type { ClusterLayout, Disc, MapCluster, MapMatter, Subcluster } from '../../app/protocol/map.ts';

/** In pixels: a cluster's radius, or else the room between its documents, from which it is open. */
const OPEN_RADIUS = 135;
const OPEN_SCALE = 20;

/** How the map lies on a pane of so many pixels at one moment. */
export interface Viewport {
  projection: Projection;
  width: number;
  height: number;
  /** Zoomed well past the whole map. */
  isClose: boolean;
}

/** An open cluster is named at its top, and its subclusters have names and can be chosen. */
export function isOpen({ radius }: MapCluster, { projection: { scale }, isClose }: Viewport): boolean {
  return isClose && (radius * scale >= OPEN_RADIUS || scale >= OPEN_SCALE);
}

/** In pixels: the radius that a topic's matters must have, on average, to be shown. */
const MATTER_RADIUS = 72;

/** None until the view is close enough for them to take the place of their topic. */
export function visibleMatters({ radius, matters = [] }: Subcluster, { projection }: Viewport): MapMatter[] {
  return radius * projection.scale >= MATTER_RADIUS * Math.sqrt(matters.length + 1) ? matters : [];
}

/** The part of the map that is in view. */
export function visiblePart({ projection, width, height }: Viewport): Box {
  const corner = unproject({ x: 0, y: 0 }, projection);
  const opposite = unproject({ x: width, y: height }, projection);
  return { left: corner.x, top: corner.y, right: opposite.x, bottom: opposite.y };
}

/** Whether any of a disc may be in the box. */
export function touches({ left, top, right, bottom }: Box, { x, y, radius }: Disc): boolean {
  return x + radius >= left && x - radius <= right && y + radius >= top && y - radius <= bottom;
}

/** The ids of the topics, or from closer their matters, that the view has revealed. */
export function topicsInView({ clusters, subclusters }: ClusterLayout, viewport: Viewport): number[] {
  const visible = visiblePart(viewport);
  const open = new Set(clusters.filter((cluster) => isOpen(cluster, viewport)).map(({ id }) => id));
  return subclusters.flatMap((subcluster) => {
    const { cluster, topic } = subcluster;
    if (topic === undefined || !open.has(cluster) || !touches(visible, subcluster)) return [];
    const matters = visibleMatters(subcluster, viewport);
    return matters.length > 0
      ? matters.filter((matter) => touches(visible, matter)).map(({ id }) => id)
      : topic;
  });
}
