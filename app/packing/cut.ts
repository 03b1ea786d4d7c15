// Finds files in the bytes that carry them, so that no file is stored both by itself and inside its messages.

import type { Cut, PartEncoding, Run } from '../protocol/originals.ts';
import { encode, joinCuts, lengthOf, UUENCODED_LINE } from './runs.ts';

/** Shorter than any encoder's lines. */
const PROBE = 24;
/** Anything shorter takes less room than its entry would. */
const SHORTEST_RUN = 128;
/** How many times the whole may be searched through, so that thousands of parts that are not found take no long time. */
const PASSES = 64;
const BLOCK = 4096;

export interface Carried {
  bytes: Buffer;
  /** Those that it may have there, the likeliest first. */
  encodings: PartEncoding[];
}

/** The cuts, and what they leave. A file that encoding again would not reproduce stays where it is. */
export function cutOut<File extends Carried>(
  whole: Buffer,
  files: File[],
): { rest: Buffer; cuts: Cut<File>[] } {
  const finder = new RunFinder(whole);
  const found = files.flatMap((file) => finder.find(file) ?? []);
  const kept = new Set<Run>();
  const pieces: Buffer[] = [];
  let end = 0;
  for (const run of found.flatMap(({ runs }) => runs).sort(([first], [second]) => first - second)) {
    if (run[0] < end) continue;
    kept.add(run);
    pieces.push(whole.subarray(end, run[0]));
    end = run[0] + lengthOf(run);
  }
  const cuts = found
    .map((cut) => ({ ...cut, runs: cut.runs.filter((run) => kept.has(run)) }))
    .filter(({ runs }) => runs.length > 0);
  if (cuts.length === 0) return { rest: whole, cuts };
  const rest = Buffer.concat([...pieces, whole.subarray(end)]);
  return joinCuts(rest, cuts, ({ bytes }) => bytes).equals(whole)
    ? { rest, cuts }
    : { rest: whole, cuts: [] };
}

class RunFinder {
  readonly #whole: Buffer;
  #budget: number;
  /** Files mostly come in their order. */
  #lastEnd = 0;

  constructor(whole: Buffer) {
    this.#whole = whole;
    this.#budget = PASSES * whole.length;
  }

  find<File extends Carried>(file: File): Cut<File> | undefined {
    // A file that is all of the whole would be cut out of itself.
    if (file.bytes.length < SHORTEST_RUN || file.bytes.length >= this.#whole.length) return undefined;
    let best: { cut: Cut<File>; share: number } | undefined;
    for (const encoding of file.encodings) {
      const probe = encode(file.bytes.subarray(0, SHORTEST_RUN), encoding).subarray(0, PROBE);
      const start = this.#search(probe, this.#lastEnd) ?? this.#search(probe, 0);
      if (start === undefined) continue;
      const encoded = encode(file.bytes, encoding);
      const runs = this.#follow(encoded, start, encoding.startsWith('uuencode') ? UUENCODED_LINE : 1);
      const share = runs.reduce((sum, [, from, to]) => sum + to - from, 0) / encoded.length;
      if (share > (best?.share ?? 0)) best = { cut: { file, encoding, runs }, share };
      if (share === 1) break;
    }
    const last = best?.cut.runs.at(-1);
    if (last) this.#lastEnd = last[0] + lengthOf(last);
    return best?.cut;
  }

  /** A file is in several runs where its lines differ in length, or its container splits it. Each starts at a multiple of `step`. */
  #follow(encoded: Buffer, start: number, step: number): Run[] {
    const runs: Run[] = [];
    for (let run = this.#longestStart(encoded, start); ;) {
      const [at, from, to] = run;
      if (to - from >= SHORTEST_RUN) runs.push(run);
      // Mail servers strip the spaces that end a uuencoded line.
      const resume = step * Math.ceil(to / step);
      if (encoded.length - resume < SHORTEST_RUN) return runs;
      const probe = encoded.subarray(resume, resume + PROBE);
      const next = this.#search(probe, at + lengthOf(run)) ?? this.#search(probe, 0);
      if (next === undefined) return runs;
      run = this.#runAt(next, encoded, resume);
    }
  }

  /** Files of one type begin alike. */
  #longestStart(encoded: Buffer, start: number): Run {
    const probe = encoded.subarray(0, PROBE);
    let best = this.#runAt(start, encoded, 0);
    for (let [from, tries] = [0, 0]; best[2] < encoded.length && tries < PASSES; tries++) {
      const at = this.#search(probe, from);
      if (at === undefined) break;
      const run = this.#runAt(at, encoded, 0);
      if (run[2] > best[2]) best = run;
      from = at + lengthOf(run);
    }
    return best;
  }

  #search(probe: Buffer, from: number): number | undefined {
    if (this.#budget < 0) return undefined;
    const at = this.#whole.indexOf(probe, from);
    this.#budget -= (at < 0 ? this.#whole.length : at) - from + PROBE;
    return at < 0 ? undefined : at;
  }

  /** The first line tells how long lines are and how they end. */
  #runAt(at: number, encoded: Buffer, from: number): Run {
    const width = this.#matching(at, encoded, from, Infinity);
    const newline = this.#newlineAt(at + width);
    let [to, end] = [from + width, at + width];
    while (newline > 0 && (to - from) % width === 0 && this.#newlineAt(end) === newline) {
      const length = this.#matching(end + newline, encoded, to, width + 1);
      if (length === 0 || length > width) break;
      to += length;
      end += newline + length;
    }
    this.#budget -= end - at;
    return [at, from, to, width, newline];
  }

  #matching(at: number, encoded: Buffer, from: number, limit: number): number {
    const whole = this.#whole;
    const most = Math.min(limit, encoded.length - from, whole.length - at);
    let length = 0;
    const isSameBlock = (): boolean =>
      whole.compare(encoded, from + length, from + length + BLOCK, at + length, at + length + BLOCK) === 0;
    while (length + BLOCK <= most && isSameBlock()) length += BLOCK;
    while (length < most && whole[at + length] === encoded[from + length]) length++;
    return length;
  }

  #newlineAt(at: number): number {
    if (this.#whole[at] === 0x0a) return 1;
    return this.#whole[at] === 0x0d && this.#whole[at + 1] === 0x0a ? 2 : 0;
  }
}
