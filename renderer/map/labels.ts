import {
  type Box,
  contains,
  distance,
  type Point,
  project,
  type Projection,
} from '../../app/drawing/geometry.ts';
import { clusterFontSize, type Label, type LabelRequest, placeLabels } from '../../app/drawing/map-labels.ts';
import type { MapPerson, ClusterLayout } from '../../app/protocol/map.ts';
import type { Link } from './links.ts';
import { isOpen, type Viewport, visibleMatters } from './viewport.ts';

/** Anything on the map that can be pointed at. `index` is a position in the scene's subclusters, and `matter` in its matters. */
export type Target =
  | { kind: 'cluster'; id: number }
  | { kind: 'subcluster'; index: number; matter?: number }
  | { kind: 'document'; id: number }
  | { kind: 'person'; person: MapPerson }
  | { kind: 'link'; link: Link };

export type MapLabel = Label<LabelRequest & { target: Target }>;

/** In pixels. */
export interface PersonMark extends Point {
  person: MapPerson;
  radius: number;
}

export interface MapLabelRequest {
  clusterLayout: ClusterLayout;
  viewport: Viewport;
  nameOf: (cluster: number) => string;
  /** The analyst may have changed it since the map was laid out. */
  nameOfTopic?: (topic: number) => string | undefined;
  /** These are all drawn, whether or not their names fit. The first matters most. */
  pinned?: readonly MapPerson[];
  /** These are drawn where there is room. */
  people?: readonly MapPerson[];
  documents?: readonly (Point & { id: number; title: string })[];
  /** A spot of the map that no text may cover. */
  here?: Point;
}

const SMALL_TEXT = 11;
const DOT_CLEARANCE = 8;
const FRAME_MARGIN = 6;
/** More would hide the map, and placing them on every frame grows with the square of their number. */
const MOST_TOPIC_NAMES = 48;
const pen = new OffscreenCanvas(1, 1).getContext('2d');
const widths = new Map<string, number>();

/** At the heaviest weight in use, and at one size, since text is measured on every frame of a pan. */
function measure(text: string, fontSize: number): number {
  let width = widths.get(text);
  if (width === undefined && pen) {
    pen.font = "600 12px 'Inter Variable', system-ui, sans-serif";
    width = pen.measureText(text).width / 12;
    if (document.fonts.status === 'loaded') widths.set(text, width);
  }
  return (width ?? 0) * fontSize;
}

function boxAround({ x, y }: Point, radius: number): Box {
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

/** Decides which names and people the pane has room for. No two of the names overlap. */
export function placeMapLabels(request: MapLabelRequest): { mapLabels: MapLabel[]; marks: PersonMark[] } {
  const { viewport, pinned = [], people = [], documents = [], here } = request;
  const { projection } = viewport;
  const frame = frameOf(viewport);
  const isInFrame = ({ x, y }: Point): boolean => contains(frame, x, y);
  const marks = pinned.map((person) => markOf(person, projection)).filter(isInFrame);
  const taken = marks.map((mark) => boxAround(mark, mark.radius));
  if (here) taken.push(boxAround(project(here, projection), DOT_CLEARANCE));
  const mapLabels: MapLabel[] = [];
  const place = (requests: MapLabel['request'][]): boolean => {
    const placed = placeLabels(requests, frame, measure, taken);
    mapLabels.push(...placed);
    taken.push(...placed.map(({ box }) => box));
    return placed.length > 0;
  };

  place(marks.slice(0, 1).map(nameOfMark));
  place(clusterNames(request));
  place(marks.slice(1).map(nameOfMark));
  // Around an open document, the room goes to its neighbours.
  if (!here) place(largest(subclusterNames(request)));
  for (const mark of people.map((person) => markOf(person, projection)).filter(isInFrame)) {
    const isCovered = taken.some((box) => contains(grown(box, mark.radius + 2), mark.x, mark.y));
    if (isCovered) continue;
    // The few on the whole map show even without a name.
    if (!place([nameOfMark(mark)]) && viewport.isClose) continue;
    marks.push(mark);
    taken.push(boxAround(mark, mark.radius));
  }
  const titles = documents.map(({ id, title, ...point }): MapLabel['request'] => ({
    ...project(point, projection),
    radius: DOT_CLEARANCE,
    text: title,
    fontSize: SMALL_TEXT,
    shape: 'mark',
    target: { kind: 'document', id },
  }));
  taken.push(...titles.map((title) => boxAround(title, DOT_CLEARANCE / 2)));
  place(titles.filter(isInFrame));
  return { mapLabels, marks };
}

function largest(names: MapLabel['request'][]): MapLabel['request'][] {
  return names.sort((first, second) => second.radius - first.radius).slice(0, MOST_TOPIC_NAMES);
}

function frameOf({ width, height }: Viewport): Box {
  return grown({ left: 0, top: 0, right: width, bottom: height }, -FRAME_MARGIN);
}

function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

function markOf(person: MapPerson, projection: Projection): PersonMark {
  return { ...project(person, projection), person, radius: person.bridged > 0 ? 6.5 : 4.5 };
}

function nameOfMark({ person, ...disc }: PersonMark): MapLabel['request'] {
  return {
    ...disc,
    text: person.name,
    fontSize: SMALL_TEXT,
    shape: 'mark',
    target: { kind: 'person', person },
  };
}

function clusterNames({ clusterLayout, viewport, nameOf }: MapLabelRequest): MapLabel['request'][] {
  const { projection } = viewport;
  const frame = frameOf(viewport);
  return clusterLayout.clusters.flatMap((cluster): MapLabel['request'][] => {
    const { x, y } = project(cluster, projection);
    const radius = cluster.radius * projection.scale;
    if (!contains(grown(frame, radius), x, y)) return [];
    const name = {
      text: nameOf(cluster.id),
      fontSize: clusterFontSize(radius),
      target: { kind: 'cluster', id: cluster.id } as const,
    };
    if (!isOpen(cluster, viewport)) return [{ ...name, x, y, radius, shape: 'area' }];
    // The name stands above the rim, and slides into view when that is off the pane.
    const half = measure(name.text, name.fontSize) / 2 + 1;
    const spot = {
      x: Math.min(frame.right - half, Math.max(frame.left + half, x)),
      y: Math.max(frame.top + name.fontSize, y - radius - 0.8 * name.fontSize),
    };
    return distance(spot, { x, y }) > radius + name.fontSize
      ? []
      : [{ ...name, ...spot, radius: 30, shape: 'heading' }];
  });
}

function subclusterNames({ clusterLayout, viewport, nameOfTopic }: MapLabelRequest): MapLabel['request'][] {
  const { projection } = viewport;
  const frame = frameOf(viewport);
  const open = new Set(
    clusterLayout.clusters.filter((cluster) => isOpen(cluster, viewport)).map(({ id }) => id),
  );
  return clusterLayout.subclusters.flatMap((subcluster, index): MapLabel['request'][] => {
    if (!open.has(subcluster.cluster) || subcluster.keywords.length === 0) return [];
    const { x, y } = project(subcluster, projection);
    const radius = subcluster.radius * projection.scale;
    if (!contains(grown(frame, radius), x, y)) return [];
    const target = { kind: 'subcluster', index } as const;
    const matters = visibleMatters(subcluster, viewport).flatMap((matter, at): MapLabel['request'][] => {
      const spot = { ...project(matter, projection), radius: matter.radius * projection.scale };
      if (!contains(grown(frame, spot.radius), spot.x, spot.y)) return [];
      return [
        {
          ...spot,
          text: nameOfTopic?.(matter.id) ?? matter.name,
          fontSize: 12,
          shape: 'area',
          target: { ...target, matter: at },
        },
      ];
    });
    if (matters.length > 0) return matters;
    const { topic, keywords } = subcluster;
    const text = (topic === undefined ? undefined : nameOfTopic?.(topic)) ?? keywords.join(', ');
    return [{ x, y, radius, text, fontSize: radius > 70 ? 13 : 12, shape: 'area', target }];
  });
}
