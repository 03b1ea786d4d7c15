import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import type { WordScanner } from '../text/scanner.ts';
import { isBlank, type RemovedKind } from './lines.ts';
import { Verdict } from './repeats.ts';
import type { Shingled } from './shingles.ts';

/** Lengths in words. Shorter repeats within a line are only turns of phrase. */
const MIN_QUOTE = 12;
const MIN_BLOCK = 20;
/** A longer block is an article or a contract that was pasted often, and stays in its first message. */
const MAX_BOILERPLATE = 300;
/** So much of a form letter's opening stays, since it says what the letter is about. */
const TEMPLATE_OPENING = 60;
/** Gaps in a block: one that no dependable shingle fell in, and one such as a changed name or a mangled word. */
const MAX_UNSAMPLED = 40;
const MAX_VARIATION = 3;
const MAX_SIGNATURE_LINES = 25;
const SIGNATURE_SHARE = 0.6;

const DISCLAIMER =
  /confidential|privileged|intended (?:only|solely|recipient)|liabilit|warrant|vertraulich|confidentiel/i;
const FOOTER = /subscri|mailing list|listinfo|opt.out|sponsored|copyright|privacy policy/i;

/** The kind of each word of a message that is to go. */
type Removals = (RemovedKind | undefined)[];

/** What the models should not read of a message: ascending and apart. `scanner` has scanned its text. */
export function findRemoved(message: Shingled, verdicts: Uint8Array, scanner: WordScanner): RemovedSpan[] {
  const removals: Removals = new Array<undefined>(message.words.length).fill(undefined);
  const textOf = ({ start, end }: Span): string =>
    message.text.slice(scanner.starts[message.words[start]], scanner.ends[message.words[end - 1]]);

  const common = findRuns(message, (shingle) => isBoilerplate(message, shingle, verdicts[shingle]));
  for (const run of common) {
    if (run.end - run.start < MIN_BLOCK || staysHere(run, verdicts[run.shingle])) continue;
    removals.fill(kindOf(textOf(run), 'repeated'), run.start, run.end);
  }
  for (const tail of findTails(message, common, removals)) {
    const kind = kindOf(textOf(tail), 'signature');
    for (let at = tail.start; at < tail.end; at++) {
      if (!removals[at] || removals[at] === 'repeated') removals[at] = kind;
    }
  }
  for (const run of findRuns(message, (shingle) => (verdicts[shingle] & Verdict.sourced) !== 0)) {
    if (run.end - run.start >= MIN_QUOTE || fillsLines(message, run))
      removals.fill('quote', run.start, run.end);
  }
  return toSpans(message, removals, scanner);
}

function isBoilerplate({ starts }: Shingled, shingle: number, verdict: number): boolean {
  return (
    (verdict & Verdict.common) !== 0 && !(verdict & Verdict.template && starts[shingle] < TEMPLATE_OPENING)
  );
}

function staysHere({ start, end }: Span, verdict: number): boolean {
  return (verdict & Verdict.first) !== 0 && (start === 0 || end - start > MAX_BOILERPLATE);
}

function kindOf(text: string, otherwise: RemovedKind): RemovedKind {
  if (DISCLAIMER.test(text)) return 'disclaimer';
  return FOOTER.test(text) ? 'footer' : otherwise;
}

/** A range of words, and a shingle from its middle. */
interface Run extends Span {
  shingle: number;
}

/** The stretches of words that matching shingles cover. */
function findRuns(message: Shingled, matches: (shingle: number) => boolean): Run[] {
  const { starts, ends, dependable, lines, lineOf } = message;
  const runs: Run[] = [];
  let run: Run | undefined;
  for (let shingle = 0, first = 0, missed = false; shingle < starts.length; shingle++) {
    if (!matches(shingle)) {
      missed ||= dependable[shingle];
      continue;
    }
    const gap = run ? starts[shingle] - run.end : Infinity;
    const sameLine = run && lineOf[run.end - 1] === lineOf[starts[shingle]];
    const samePassage = run && lines[lineOf[run.end - 1]].passage === lines[lineOf[starts[shingle]]].passage;
    if (
      run &&
      (gap < 0 || (samePassage && gap <= (missed ? (sameLine ? MAX_VARIATION : 0) : MAX_UNSAMPLED)))
    ) {
      run.end = Math.max(run.end, ends[shingle]);
      if (shingle - first > 2 * (run.shingle - first)) run.shingle = shingle;
    } else {
      first = shingle;
      runs.push((run = { start: starts[shingle], end: ends[shingle], shingle }));
    }
    missed = false;
  }
  return runs;
}

function fillsLines({ lineOf }: Shingled, { start, end }: Span): boolean {
  return (start === 0 || lineOf[start - 1] !== lineOf[start]) && lineOf.at(end) !== lineOf[end - 1];
}

/** Signatures and short footers: the last lines of a passage, as far up as they recur in other threads. */
function findTails(message: Shingled, common: Span[], removals: Removals): Span[] {
  const { lines, lineOf } = message;
  const recurs = new Uint8Array(lineOf.length);
  for (const { start, end } of common) recurs.fill(1, start, end);
  const tails: Span[] = [];
  for (let first = 0, end = 1; end <= lineOf.length; end++) {
    if (end < lineOf.length && lines[lineOf[end]].passage === lines[lineOf[first]].passage) continue;
    // A passage keeps its first paragraph, unless it only trails a quotation, as a list's footer does.
    const trails = first > 0 && !lines[lineOf[first]].quoted;
    const start = tailStart(
      message,
      recurs,
      removals,
      trails ? first : paragraphEnd(message, first, end),
      end,
    );
    if (start < end) tails.push({ start, end });
    first = end;
  }
  return tails;
}

function paragraphEnd({ lineOf }: Shingled, first: number, limit: number): number {
  let end = first + 1;
  while (end < limit && lineOf[end] - lineOf[end - 1] <= 1) end++;
  return end;
}

function tailStart(
  message: Shingled,
  recurs: Uint8Array,
  removals: Removals,
  limit: number,
  end: number,
): number {
  const { text, lines, lineOf } = message;
  let tail = end;
  for (let start = end, taken = 0; start > limit && taken < MAX_SIGNATURE_LINES;) {
    const [line, lineEnd] = [lineOf[start - 1], start];
    let recurring = 0;
    while (start > limit && lineOf[start - 1] === line) recurring += recurs[--start];
    if (recurring < SIGNATURE_SHARE * (lineEnd - start)) break;
    if (!removals[start]) taken++;
    // The last line of a wrapped sentence may be a common phrase, but no signature starts with it.
    if (!/\p{Ll}/u.test(text[lines[line].content]) || line === 0 || isBlank(lines[line - 1])) tail = start;
  }
  return tail;
}

/** From words to characters. A span takes in the quote marks, numbers and rules between and around its words. */
function toSpans(
  { lines, words, lineOf }: Shingled,
  removals: Removals,
  { starts, ends }: WordScanner,
): RemovedSpan[] {
  const spans: RemovedSpan[] = [];
  let open: RemovedSpan | undefined;
  const put = (kind: string | undefined, start: number, end: number): void => {
    if (!kind) open = undefined;
    else if (open?.kind === kind) open.end = end;
    else spans.push((open = { start: Math.max(start, spans.at(-1)?.end ?? 0), end, kind }));
  };
  for (let index = 0, at = 0, passage = 0; index < lines.length; index++) {
    const line = lines[index];
    if (isBlank(line)) continue;
    if (line.kind) put(line.kind, line.start, line.end);
    else if (lineOf[at] !== index)
      put(line.passage === passage && !lines[index - 1]?.kind ? open?.kind : undefined, line.start, line.end);
    for (const first = at; lineOf[at] === index; at++) {
      const isLast = lineOf[at + 1] !== index;
      put(removals[at], at === first ? line.start : starts[words[at]], isLast ? line.end : ends[words[at]]);
    }
    passage = line.passage;
  }
  return spans;
}

/** The parts of a text that are left between its removed spans. */
export function keptSpans(length: number, removed: Span[]): Span[] {
  const starts = [0, ...removed.map(({ end }) => end)];
  return starts
    .map((start, index) => ({ start, end: removed.at(index)?.start ?? length }))
    .filter(({ start, end }) => start < end);
}
