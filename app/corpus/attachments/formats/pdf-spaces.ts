// Many PDFs hold no spaces, only gaps. PDFium misses the narrow ones of a tightly set line.

/** The room that a character takes in its line. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

/** Of scripts that put spaces between words. */
const UNBROKEN = /[!-~\xa1-\u052f\u1e00-\u1fff\u2010-\u201f\ufb00-\ufb06]{3,}/g;
/** As a share of the line's height. Kerning stays below it. */
const NARROWEST_SPACE = 0.08;

export function restoreSpaces(text: string, boxOf: (index: number) => Box): string {
  return text.replace(UNBROKEN, (run, start: number) => {
    const gaps = gapsOf(start, run.length, boxOf);
    if (!gaps.some((gap) => gap > NARROWEST_SPACE)) return run;
    // The letters of a heading may all stand apart.
    const usual = Math.max(0, gaps.toSorted((a, b) => a - b)[gaps.length >> 1]);
    const isSpace = (at: number): boolean => at > 0 && gaps[at - 1] - usual > NARROWEST_SPACE;
    return run.replace(/\P{M}/gu, (letter, at: number) => (isSpace(at) ? ` ${letter}` : letter));
  });
}

function gapsOf(start: number, length: number, boxOf: (index: number) => Box): number[] {
  const gaps: number[] = [];
  let { right } = boxOf(start);
  for (let index = start + 1; index < start + length; index++) {
    const box = boxOf(index);
    gaps.push(box.top > box.bottom ? (box.left - right) / (box.top - box.bottom) : 0);
    // An accent ends before its letter does.
    right = Math.max(right, box.right);
  }
  return gaps;
}
