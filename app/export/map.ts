import { UNASSIGNED } from '../protocol/filter.ts';
import { boundsOf, type Box, fitInto, type Point, project, type Projection } from '../drawing/geometry.ts';
import { UNFINISHED_NOTICE } from '../protocol/ledger.ts';
import {
  clusterFontSize,
  type Label,
  type LabelRequest,
  LINE_HEIGHT,
  placeLabels,
} from '../drawing/map-labels.ts';
import { DOT_RADIUS, type MapCluster } from '../protocol/map.ts';
import { clusterColour, mixColours } from '../drawing/palette.ts';
import { formatCount } from '../wording/format.ts';
import type { Cleared } from './gate.ts';
import { type Markup, markup } from './markup.ts';
import type { Unit } from '../protocol/families.ts';
import { nounsOf } from '../wording/families.ts';

export interface MapPicture {
  svg: Markup;
  width: number;
  height: number;
}

export interface MapContent {
  discs: MapCluster[];
  /** An even sample of up to `MOST_DOTS` of the `total`. */
  dots: (Point & { cluster: number })[];
  total: number;
  /** What a dot stands for, where that could be a patent family. */
  unit?: Unit;
  /** The clusters to name. */
  clusters: { id: number; name: Cleared; size: number; bulk?: boolean }[];
  people: (Point & { name: Cleared })[];
  /** The names of the analyses from the whole project down to the one drawn. Empty for the whole project. */
  trail?: Cleared[];
  /** Whether an import into the project is unfinished. */
  unfinished?: boolean;
}

const WIDTH = 1000;
const FRAME: Box = { left: 16, top: 16, right: WIDTH - 16, bottom: 800 };
export const MOST_DOTS = 20_000;
const LEGEND = { columns: 3, rowHeight: 21, fontSize: 12.5 };
const PERSON = { radius: 3.5, fontSize: 11 };
const INK = '#1b2028';

/** No font can be measured here, so this errs on the wide side. */
function measure(text: string, fontSize: number): number {
  return (
    Array.from(text).reduce((width, character) => width + (character > '\u2e80' ? 1 : 0.58), 0) * fontSize
  );
}

const round = (length: number): string => length.toFixed(1);

/** The map with its legend, as SVG that needs nothing else. */
export function drawMap(content: MapContent): MapPicture {
  const { discs, clusters, people } = content;
  const projection = fitInto(boundsOf([...discs, ...people]), FRAME);
  const height = FRAME.bottom + (Math.ceil(clusters.length / LEGEND.columns) + 3) * LEGEND.rowHeight;
  const svg = markup`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img" aria-label="Map of the clusters" font-family="Inter, 'Segoe UI', 'Liberation Sans', Arial, sans-serif" fill="${INK}">
<rect width="${WIDTH}" height="${height}" fill="#fff"/>
${drawClusters(content, projection)}${drawNames(content, projection)}${drawLegend(content)}</svg>`;
  return { svg, width: WIDTH, height };
}

function drawClusters({ discs, dots, clusters }: MapContent, projection: Projection): Markup[] {
  const byCluster = Map.groupBy(dots, ({ cluster }) => cluster);
  const dotWidth = Math.min(7, Math.max(1.6, 1.7 * DOT_RADIUS * projection.scale));
  return discs.map((disc) => {
    const colour = clusterColour(disc.id, 'light', clusters.find(({ id }) => id === disc.id)?.bulk);
    const centre = project(disc, projection);
    const path = (byCluster.get(disc.id) ?? []).map((dot) => {
      const { x, y } = project(dot, projection);
      return `M${round(x)} ${round(y)}h0`;
    });
    return markup`<circle cx="${round(centre.x)}" cy="${round(centre.y)}" r="${round(disc.radius * projection.scale)}" fill="${mixColours(colour, '#ffffff', 0.88)}" stroke="${mixColours(colour, '#ffffff', 0.5)}"/>
<path d="${path}" stroke="${mixColours(colour, '#ffffff', 0.3)}" stroke-width="${round(dotWidth)}" stroke-linecap="round"/>\n`;
  });
}

function drawNames({ discs, clusters, people }: MapContent, projection: Projection): Markup[] {
  const areas = discs.flatMap((disc): LabelRequest[] => {
    const name = clusters.find(({ id }) => id === disc.id)?.name;
    const radius = disc.radius * projection.scale;
    if (name === undefined) return [];
    return [
      {
        ...project(disc, projection),
        radius,
        text: `${disc.id}\u00a0${name}`,
        fontSize: clusterFontSize(radius),
        shape: 'area',
      },
    ];
  });
  const marks = people.map((person): LabelRequest => ({
    ...project(person, projection),
    ...PERSON,
    text: person.name,
    shape: 'mark',
  }));
  return placeLabels([...areas, ...marks], FRAME, measure).map(drawLabel);
}

function drawLabel({ request: { x, y, radius, shape, fontSize }, lines, box }: Label<LabelRequest>): Markup {
  const baseline = (line: number): string => round(box.top + (line * LINE_HEIGHT + 0.95) * fontSize);
  const text = lines.map(
    (line, at) => markup`<text x="${round((box.left + box.right) / 2)}" y="${baseline(at)}">${line}</text>`,
  );
  return markup`<g font-size="${fontSize}" font-weight="${shape === 'area' ? 600 : 400}" text-anchor="middle" stroke="#fff" stroke-width="3.5" stroke-linejoin="round" paint-order="stroke">${shape === 'mark' && markup`<circle cx="${round(x)}" cy="${round(y)}" r="${radius}"/>`}${text}</g>\n`;
}

function drawLegend({ discs, total, clusters, people, trail = [], unfinished, unit }: MapContent): Markup {
  const rows = Math.ceil(clusters.length / LEGEND.columns);
  const columnWidth = (FRAME.right - FRAME.left) / LEGEND.columns;
  const top = (row: number): number => FRAME.bottom + (row + 1.5) * LEGEND.rowHeight;
  const entries = clusters.map(({ id, name, size, bulk }, at) => {
    const [x, y] = [FRAME.left + Math.floor(at / rows) * columnWidth, top(at % rows)];
    const characters = Array.from(name).slice(0, columnWidth);
    while (measure(characters.join(''), LEGEND.fontSize) > columnWidth - 70) characters.splice(-2, 2, '…');
    return markup`<circle cx="${round(x + 5)}" cy="${y - 4.5}" r="5" fill="${clusterColour(id, 'light', bulk)}"/><text x="${round(x + 16)}" y="${y}"><tspan font-weight="600">${id}</tspan> ${characters} <tspan fill="#626a76">${formatCount(size)}</tspan></text>\n`;
  });
  const notes = [
    trail.length > 0 && `${trail.join(' › ')}.`,
    unit && `Coloured dots and numbers are ${nounsOf(unit)[1]}.`,
    people.length > 0 && 'Black dots are people.',
    total > MOST_DOTS &&
      `An even sample of ${formatCount(MOST_DOTS)} of the ${formatCount(total)} documents is drawn.`,
    discs.some(({ id }) => id === UNASSIGNED) && 'Grey documents are in none of the clusters listed.',
  ];
  return markup`<g font-size="${LEGEND.fontSize}">${entries}<text x="${FRAME.left}" y="${top(rows + 0.4)}" fill="#626a76">${notes.filter(Boolean).join(' ')}</text>${unfinished && markup`<text x="${FRAME.left}" y="${top(rows + 1.2)}" font-weight="600">${UNFINISHED_NOTICE}</text>`}</g>`;
}
