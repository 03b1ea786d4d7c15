import { project, type Projection } from '../../app/protocol/geometry.ts';
import { mixColours } from '../../app/protocol/palette.ts';
import type { Atlas, Mask } from './atlas.ts';
import type { Colouring } from './colouring.ts';
import type { Dots } from './dots.ts';
import type { Link } from './links.ts';
import type { Picture } from './painter.ts';

/** How much of its colour a dot gives up to the background. */
const FADED = 0.74;
const BENEATH_NAMES = 0.2;
/** Smaller dots have no room for the ring that marks a selected document. */
const RINGED_RADIUS = 2.5;

export interface Subject {
  atlas: Atlas;
  dots: Dots;
  links: readonly Link[];
  colouring: Colouring;
  selected: Mask | undefined;
  /** Whether the dots are only a texture under the clusters' names. */
  isBackdrop: boolean;
}

/** WebGL cannot read CSS variables. */
function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

export function composePicture(subject: Subject, projection: Projection): Pick<Picture, 'dots' | 'lines'> {
  const { atlas, dots, links, colouring, selected, isBackdrop } = subject;
  const [ground, ink] = [token('sunken'), token('ink')];
  const paint = (rows: number[], radius: number, colourOf: (row: number) => string): Picture['dots'] =>
    rows.map((row) => ({ ...project(atlas.pointAt(row), projection), radius, colour: colourOf(row) }));
  const tinted = (share: number): ((row: number) => string) => {
    const colours = colouring.classes.map(({ colour }) => mixColours(colour, ground, share));
    return (row) => colours[colouring.classOf[row]];
  };
  const ringed = dots.strongRadius < RINGED_RADIUS ? [] : dots.strong.filter((row) => selected?.[row] === 1);
  const strokes = { plain: token('muted'), cites: token('accent'), cited: token('warning') };
  return {
    dots: [
      ...paint(dots.faint, dots.faintRadius, tinted(FADED)),
      ...paint(ringed, dots.strongRadius + 1.4, () => ink),
      ...paint(dots.strong, dots.strongRadius, tinted(isBackdrop ? BENEATH_NAMES : 0)),
    ],
    lines: links.map(({ from, to, width, kind }) => ({
      from: project(from, projection),
      to: project(to, projection),
      width,
      colour: strokes[kind],
      arrow: kind !== 'plain',
    })),
  };
}
