import type { Box, Disc } from './geometry.ts';

/** A thing to be named. All lengths are those of the page or the screen. */
export interface LabelRequest extends Disc {
  /** Keywords, between commas, get a line each, and the last ones are dropped where room is short. */
  text: string;
  fontSize: number;
  /** An area is named across its middle, a heading likewise but on one line, and a mark beside itself. */
  shape: 'area' | 'heading' | 'mark';
}

export interface Label<Request> {
  request: Request;
  /** Each is centred in the box, and `LINE_HEIGHT` font sizes tall. */
  lines: string[];
  box: Box;
}

export type MeasureText = (text: string, fontSize: number) => number;

export const LINE_HEIGHT = 1.2;
const MOST_LINES = 3;
const SPACING = 2;
/** Side by side and any closer, two labels read as one. */
const WORD_SPACING = 6;
/** In font sizes. */
const SHORT_LINE = 8;
const LONG_LINE = 14;
/** On a small area, a longer line would lie across its neighbours. */
const SMALL_AREA_LINE = 10;

/**
 * Names as much as fits inside `frame` without any overlap, earlier requests first. All get a short label
 * before any gets a long one, so that a large cluster cannot crowd out a small neighbour.
 */
export function placeLabels<Request extends LabelRequest>(
  requests: readonly Request[],
  frame: Box,
  measure: MeasureText,
  obstacles: readonly Box[] = [],
): Label<Request>[] {
  const placed: Label<Request>[] = [];
  const place = (request: Request, lines: string[]): boolean => {
    const width = Math.max(...lines.map((line) => measure(line, request.fontSize)));
    const box = boxesFor(request, width, lines.length * request.fontSize * LINE_HEIGHT).find(
      (tried) =>
        encloses(frame, tried) &&
        !obstacles.some((obstacle) => collide(obstacle, tried)) &&
        !placed.some((other) => collide(other.box, tried) && other.request !== request),
    );
    if (!box) return false;
    const earlier = placed.findIndex((label) => label.request === request);
    placed[earlier < 0 ? placed.length : earlier] = { request, lines, box };
    return true;
  };
  const wordings = requests.map((request) => wordingsOf(request, measure));
  requests.forEach((request, index) => place(request, wordings[index][wordings[index].length - 1]));
  requests.forEach((request, index) => wordings[index].some((lines) => place(request, lines)));
  return placed;
}

/** Larger clusters get larger names, within what stays easy to read. */
export function clusterFontSize(radius: number): number {
  return Math.round(Math.min(17, Math.max(11, 8.5 + radius / 12)));
}

/** Longest first. */
function wordingsOf({ text, fontSize, radius, shape }: LabelRequest, measure: MeasureText): string[][] {
  const fitsIn = (width: number) => (line: string) => measure(line, fontSize) <= width;
  const fits = fitsIn(LONG_LINE * fontSize);
  if (shape === 'mark') return [[shorten(text, fits)]];
  if (shape === 'heading') return [[shorten(text, fitsIn(2 * LONG_LINE * fontSize))]];
  const isList = text.includes(', ');
  const width = Math.min(LONG_LINE * fontSize, Math.max(SHORT_LINE * fontSize, 1.8 * radius));
  const lines = isList ? text.split(', ') : wrap(text, fitsIn(width));
  const room = isList ? Math.max(2, Math.floor((2 * radius) / (fontSize * LINE_HEIGHT))) : MOST_LINES;
  const fitsArea = fitsIn(Math.max(SMALL_AREA_LINE * fontSize, Math.min(LONG_LINE * fontSize, 3 * radius)));
  const longest = Math.min(lines.length, MOST_LINES, room);
  return Array.from({ length: longest }, (_, dropped) => {
    const kept = lines.slice(0, longest - dropped);
    if (!isList && kept.length < lines.length) kept[kept.length - 1] += '…';
    return kept.map((line) => shorten(line, isList ? fitsArea : fits));
  });
}

function wrap(text: string, fits: (line: string) => boolean): string[] {
  const [first, ...words] = text.trim().split(/\s+/);
  const lines = [first];
  for (const word of words) {
    const longer = `${lines[lines.length - 1]} ${word}`;
    if (fits(longer)) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function shorten(text: string, fits: (line: string) => boolean): string {
  if (fits(text)) return text;
  const characters = Array.from(text).slice(0, 4 * LONG_LINE);
  const cut = (length: number): string => characters.slice(0, length).join('');
  let [fitting, tooLong] = [1, characters.length + 1];
  while (tooLong - fitting > 1) {
    const middle = (fitting + tooLong) >> 1;
    if (fits(`${cut(middle)}…`)) fitting = middle;
    else tooLong = middle;
  }
  return `${cut(fitting).trimEnd()}…`;
}

/** Best first. An area's label keeps its middle over the area, so that it is plain what it names. */
function boxesFor({ x, y, radius, shape }: LabelRequest, width: number, height: number): Box[] {
  const [across, down] =
    shape !== 'mark'
      ? [radius, radius]
      : [radius + width / 2 + WORD_SPACING + 0.1, radius + height / 2 + SPACING + 0.1];
  const directions = [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
  ];
  return (shape === 'mark' ? [1] : [0, 0.3, 0.6, 0.9]).flatMap((reach) =>
    directions.slice(0, reach === 0 ? 1 : undefined).map(([right, below]) => {
      const left = x + right * reach * across - width / 2;
      const top = y + below * reach * down - height / 2;
      return { left, top, right: left + width, bottom: top + height };
    }),
  );
}

function encloses(outer: Box, inner: Box): boolean {
  return (
    inner.left >= outer.left &&
    inner.right <= outer.right &&
    inner.top >= outer.top &&
    inner.bottom <= outer.bottom
  );
}

function collide(first: Box, second: Box): boolean {
  return (
    first.left < second.right + WORD_SPACING &&
    second.left < first.right + WORD_SPACING &&
    first.top < second.bottom + SPACING &&
    second.top < first.bottom + SPACING
  );
}
