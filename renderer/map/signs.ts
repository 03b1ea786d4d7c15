import {
  type Box,
  contains,
  distance,
  type Point,
  project,
  type Projection,
} from '../../app/protocol/geometry.ts';
import {
  clusterFontSize,
  type Label,
  type LabelRequest,
  placeLabels,
} from '../../app/protocol/map-labels.ts';
import type { MapCluster, MapPerson, Terrain } from '../../app/protocol/map.ts';
import type { Link } from './links.ts';

/** Anything on the map that can be pointed at. `index` is a position in the scene's districts. */
export type Target =
  | { kind: 'cluster'; id: number }
  | { kind: 'district'; index: number }
  | { kind: 'document'; id: number }
  | { kind: 'person'; person: MapPerson }
  | { kind: 'link'; link: Link };

export type Sign = Label<LabelRequest & { target: Target }>;

/** In pixels. */
export interface PersonMark extends Point {
  person: MapPerson;
  radius: number;
}

export interface SignRequest {
  terrain: Terrain;
  projection: Projection;
  frame: Box;
  nameOf: (cluster: number) => string;
  /** An open cluster is named at its top, and its districts are named too. */
  isOpen?: (cluster: MapCluster) => boolean;
  /** These are all drawn, and named before anything else. */
  pinned?: readonly MapPerson[];
  /** These are drawn where there is room. */
  people?: readonly MapPerson[];
  documents?: readonly (Point & { id: number; title: string })[];
  /** Boxes of the screen that no text may cover. */
  obstacles?: readonly Box[];
}

const SMALL_TEXT = 11;
const DOT_CLEARANCE = 6;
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

export function boxAround({ x, y }: Point, radius: number): Box {
  return { left: x - radius, top: y - radius, right: x + radius, bottom: y + radius };
}

/** Decides which names and people the stage has room for. No two of the names overlap. */
export function placeSigns(request: SignRequest): { signs: Sign[]; marks: PersonMark[] } {
  const { projection, frame, pinned = [], people = [], documents = [], obstacles = [] } = request;
  const marks = pinned
    .map((person) => markOf(person, projection))
    .filter(({ x, y }) => contains(frame, x, y));
  const signs: Sign[] = [];
  const place = (requests: Sign['request'][]): void => {
    const taken = [
      ...obstacles,
      ...signs.map(({ box }) => box),
      ...marks.map((mark) => boxAround(mark, mark.radius)),
    ];
    signs.push(...placeLabels(requests, frame, measure, taken));
  };
  const titles = documents.map(({ id, title, ...point }): Sign['request'] => ({
    ...project(point, projection),
    radius: DOT_CLEARANCE,
    text: title,
    fontSize: SMALL_TEXT,
    shape: 'mark',
    target: { kind: 'document', id },
  }));

  place(marks.map(nameOfMark));
  place(clusterNames(request));
  place(districtNames(request));
  const pinnedCount = marks.length;
  for (const mark of people.map((person) => markOf(person, projection))) {
    const isClear =
      contains(frame, mark.x, mark.y) &&
      marks.every((other) => distance(other, mark) > 3 * mark.radius) &&
      signs.every(({ box }) => !contains(grown(box, mark.radius), mark.x, mark.y));
    if (isClear) marks.push(mark);
  }
  place(marks.slice(pinnedCount).map(nameOfMark));
  place(titles.filter(({ x, y }) => contains(frame, x, y)));
  return { signs, marks };
}

function grown({ left, top, right, bottom }: Box, margin: number): Box {
  return { left: left - margin, top: top - margin, right: right + margin, bottom: bottom + margin };
}

function markOf(person: MapPerson, projection: Projection): PersonMark {
  return { ...project(person, projection), person, radius: person.bridges ? 6.5 : 4.5 };
}

function nameOfMark({ person, ...disc }: PersonMark): Sign['request'] {
  return {
    ...disc,
    text: person.name,
    fontSize: SMALL_TEXT,
    shape: 'mark',
    target: { kind: 'person', person },
  };
}

function clusterNames({ terrain, projection, frame, nameOf, isOpen }: SignRequest): Sign['request'][] {
  return terrain.clusters.flatMap((cluster): Sign['request'][] => {
    const { x, y } = project(cluster, projection);
    const radius = cluster.radius * projection.scale;
    if (!contains(grown(frame, radius), x, y)) return [];
    const name = {
      text: nameOf(cluster.id),
      fontSize: clusterFontSize(radius),
      target: { kind: 'cluster', id: cluster.id } as const,
    };
    if (!isOpen?.(cluster)) return [{ ...name, x, y, radius, shape: 'area' }];
    // The name rides on the top of the rim, and slides into view when that is off the stage.
    const half = measure(name.text, name.fontSize) / 2 + 1;
    const spot = {
      x: Math.min(frame.right - half, Math.max(frame.left + half, x)),
      y: Math.max(frame.top + name.fontSize, y - radius),
    };
    return distance(spot, { x, y }) > 1.05 * radius
      ? []
      : [{ ...name, ...spot, radius: 30, shape: 'heading' }];
  });
}

function districtNames({ terrain, projection, frame, isOpen }: SignRequest): Sign['request'][] {
  const open = new Set(terrain.clusters.filter((cluster) => isOpen?.(cluster)).map(({ id }) => id));
  return terrain.districts.flatMap((district, index): Sign['request'][] => {
    const { x, y } = project(district, projection);
    const radius = district.radius * projection.scale;
    if (!open.has(district.cluster) || district.keywords.length === 0) return [];
    if (!contains(grown(frame, radius), x, y)) return [];
    const text = district.keywords.join(', ');
    return [
      {
        x,
        y,
        radius,
        text,
        fontSize: radius > 70 ? 13 : 12,
        shape: 'area',
        target: { kind: 'district', index },
      },
    ];
  });
}
