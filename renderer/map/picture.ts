import { type Box, project } from '../../app/drawing/geometry.ts';
import { mixColours } from '../../app/drawing/palette.ts';
import type { SceneIndex, Mask } from './scene-index.ts';
import type { Colouring } from './colouring.ts';
import type { Dots } from './dots.ts';
import type { Link } from './links.ts';
import type { Viewport } from './viewport.ts';
import type { Picture } from './painter.ts';

/** How much of its colour a dot gives up to the background. */
const FADED = 0.68;
const BACKDROP = 0.15;
/** Smaller dots have no room for the ring that marks a selected document. */
const RINGED_RADIUS = 2.5;
/** A new document has a dark centre, since a ring means a selected one or a person. */
const NEW_CENTRE = 0.6;
/** In pixels: how far around a name the dots are paler. */
const CLEARING = 9;
const FADE_STEPS = 16;

export interface Subject {
  sceneIndex: SceneIndex;
  dots: Dots;
  links: readonly Link[];
  colouring: Colouring;
  selected: Mask | undefined;
  /** Given where the dots are only a texture, which then pales under these boxes of the pane. */
  names: readonly Box[] | undefined;
}

/** WebGL cannot read CSS variables. */
function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function composePicture(subject: Subject, { projection, width, height }: Viewport): Picture {
  const { sceneIndex, dots, links, colouring, selected, names } = subject;
  const [ground, ink, accent] = [token('sunken'), token('ink'), token('accent')];
  const strokes = { plain: token('muted'), tie: accent, cites: accent, cited: token('warning') };
  const shades = colouring.classes.map(({ colour }) =>
    Array.from({ length: FADE_STEPS }, (_, step) => mixColours(colour, ground, step / FADE_STEPS)),
  );
  const paint = (rows: number[], radius: number, fade: number): Picture['dots'] =>
    rows.map((row) => {
      const { x, y } = project(sceneIndex.pointAt(row), projection);
      const paled = fade + (FADED - fade) * coverAt(x, y, names ?? []);
      return { x, y, radius, colour: shades[colouring.classOf[row]][Math.round(paled * FADE_STEPS)] };
    });
  const ringed = dots.strongRadius < RINGED_RADIUS ? [] : dots.strong.filter((row) => selected?.[row] === 1);
  return {
    width,
    height,
    dots: [
      ...paint(dots.faint, dots.faintRadius, FADED),
      ...paint(ringed, dots.strongRadius + 1.4, 0).map((dot) => ({ ...dot, colour: ink })),
      ...paint(dots.strong, dots.strongRadius, names && colouring.by === 'cluster' ? BACKDROP : 0),
      ...paint(dots.marked, Math.max(1.1, NEW_CENTRE * dots.strongRadius), 0).map((dot) => ({
        ...dot,
        colour: ink,
      })),
    ],
    lines: links.map(({ from, to, width: thickness, kind }) => ({
      from: project(from, projection),
      to: project(to, projection),
      width: thickness,
      colour: strokes[kind],
      arrow: kind === 'cites' || kind === 'cited',
      capped: kind === 'tie',
    })),
  };
}

/** 1 inside any of the boxes, falling to 0 across the clearing around it. */
function coverAt(x: number, y: number, boxes: readonly Box[]): number {
  let gap = CLEARING;
  for (const { left, top, right, bottom } of boxes) {
    const [across, down] = [Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom)];
    if (across < gap && down < gap) gap = Math.min(gap, Math.hypot(across, down));
  }
  return 1 - gap / CLEARING;
}
