import type { Span } from '../../protocol/documents.ts';
import { type Shingled, ShingleFlag } from './shingles.ts';

/** A range of a message's words, and the shingle flag on most of it. */
export interface Run extends Span {
  first: boolean;
  template: boolean;
}

/** Gaps in words: one that no dependable shingle fell in, and one such as a changed name or a mangled word. */
const MAX_UNSAMPLED = 40;
const MAX_VARIATION = 3;

/** The stretches of words that the shingles with this shingle flag cover, with small gaps closed. */
export function findRuns(message: Shingled, shingleFlags: Uint8Array, wanted: number): Run[] {
  const { starts, ends, dependable } = message;
  const runs: (Span & { shingles: number; first: number; template: number })[] = [];
  let run: (typeof runs)[number] | undefined;
  for (let shingle = 0, missed = false; shingle < starts.length; shingle++) {
    const shingleFlag = shingleFlags[shingle];
    if (!(shingleFlag & wanted)) {
      missed ||= dependable[shingle] === 1;
      continue;
    }
    if (!run || !reaches(message, run.end, starts[shingle], missed)) {
      runs.push((run = { start: starts[shingle], end: 0, shingles: 0, first: 0, template: 0 }));
    }
    run.end = Math.max(run.end, ends[shingle]);
    run.shingles++;
    if (shingleFlag & ShingleFlag.first) run.first++;
    if (shingleFlag & ShingleFlag.template) run.template++;
    missed = false;
  }
  return runs.map(({ start, end, shingles, first, template }) => ({
    start,
    end,
    first: 2 * first > shingles,
    template: 2 * template > shingles,
  }));
}

/** Whether a run that ends before word `end` goes on at word `start`. */
function reaches(message: Shingled, end: number, start: number, missed: boolean): boolean {
  const { lineOf } = message;
  if (start < end) return true;
  if (passageOf(message, end - 1) !== passageOf(message, start)) return false;
  if (!missed) return start - end <= MAX_UNSAMPLED;
  return start - end <= (lineOf[start] - lineOf[end - 1] <= 1 ? MAX_VARIATION : 0);
}

function passageOf({ lines, lineOf }: Shingled, word: number): number {
  return lines[lineOf[word]].passage;
}

/** The message's words, passage by passage. */
export function findPassages(message: Shingled): Span[] {
  const passages: Span[] = [];
  const { lineOf } = message;
  const count = lineOf.length;
  for (let start = 0, end = 1; end <= count; end++) {
    if (end < count && lineOf[end] === lineOf[end - 1]) continue;
    if (end < count && passageOf(message, end) === passageOf(message, start)) continue;
    passages.push({ start, end });
    start = end;
  }
  return passages;
}

export function lengthOf({ start, end }: Span): number {
  return end - start;
}
