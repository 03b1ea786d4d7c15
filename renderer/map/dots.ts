import { type Box, contains } from '../../app/drawing/geometry.ts';
import { DOT_RADIUS, type MapDocuments } from '../../app/protocol/map.ts';
import type { Mask } from './scene-index.ts';

/** Software rendering draws this many in about a tenth of a second. */
const MOST_DOTS = 10_000;
/** New documents come last in a large scene, where no sample would reach them. */
const MOST_NEW_DOTS = 2_000;
const LARGEST_RADIUS = 7;

export interface Dots {
  /** Rows of the documents that are drawn in full colour, and of those that only give context. */
  strong: number[];
  faint: number[];
  /** Those of `strong` that are new. */
  marked: number[];
  /** How many there are in view, drawn or not. */
  inView: number;
  /** In pixels. */
  strongRadius: number;
  faintRadius: number;
}

export interface DotRequest {
  visible: Box;
  scale: number;
  /** Whatever is stressed is drawn even if it does not pass. */
  passing?: Mask;
  stressed?: Mask;
}

/** The scene's order makes the first documents in any region an even sample of it. */
export function chooseDots(
  { x, y, newRows }: MapDocuments,
  { visible, scale, passing, stressed }: DotRequest,
): Dots {
  const strong: number[] = [];
  const others: number[] = [];
  let [strongInView, faintInView] = [0, 0];
  for (let row = 0; row < x.length; row++) {
    if (!contains(visible, x[row], y[row])) continue;
    const passes = passing?.[row] !== 0;
    if (stressed ? stressed[row] === 1 : passes) {
      if (strongInView++ < MOST_DOTS) strong.push(row);
    } else if (passes && faintInView++ < MOST_DOTS) others.push(row);
  }
  const faint = others.slice(0, MOST_DOTS - strong.length);
  const isStrong = (row: number): boolean => (stressed ? stressed[row] === 1 : passing?.[row] !== 0);
  const lastDrawn = strong.at(-1) ?? -1;
  const fresh = Array.from(newRows ?? []).filter((row) => contains(visible, x[row], y[row]) && isStrong(row));
  const further = fresh.filter((row) => row > lastDrawn).slice(0, MOST_NEW_DOTS);
  const marked = [...fresh.filter((row) => row <= lastDrawn), ...further];
  strong.push(...further);
  // A few hits among half a million documents must still be seen.
  const leastStrong = (passing ?? stressed) ? Math.min(3.2, 1.1 + 40 / Math.sqrt(strong.length)) : 1.1;
  return {
    strong,
    faint,
    marked,
    inView: strongInView + faintInView,
    strongRadius: Math.max(leastStrong, radiusOf(scale, strong.length / strongInView)),
    faintRadius: Math.max(1.1, radiusOf(scale, faint.length / faintInView)),
  };
}

/** Where only a share is drawn, the dots are further apart and may be larger. */
function radiusOf(scale: number, share: number): number {
  return Math.min(LARGEST_RADIUS, DOT_RADIUS * scale * Math.max(1, 0.85 / Math.sqrt(share || 1)));
}
