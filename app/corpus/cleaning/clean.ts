import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import { withRoom } from '../columns.ts';
import { headOf, isBlank } from './lines.ts';
import { findPassages, findRuns, lengthOf, type Run } from './runs.ts';
import { type Shingled, ShingleFlag } from './shingles.ts';
import { Removal, type Removals, toSpans } from './spans.ts';

/** Lengths in words. Anything shorter that recurs may be only a turn of phrase. */
const MIN_QUOTE = 12;
const MIN_BLOCK = 20;
/** Blocks longer than these are content, whatever their words or their place. */
const MAX_BOILERPLATE = 400;
const MAX_SIGNATURE = 50;
/** So much of a form letter's opening always stays, since it says what the letter is about. */
const TEMPLATE_OPENING = 60;

const MAX_TAIL_LINES = 25;
/** Of the words of a signature's line, this share recurs. */
const TAIL_SHARE = 0.6;

const DISCLAIMER =
  /intended[\s>]+(?:only|solely|recipient|for)|in[\s>]+error|addressee|liability|warrant(?:y|ies)|(?:is|are|be|contains?)[\s>]+(?:confidential|privileged)|vertraulich|confidentiel|confidencial/i;
const FOOTER =
  /subscri|automated e-?mail|mailing[\s>]+list|listinfo|opt.out|sponsored|rights[\s>]+reserved|privacy[\s>]+policy|©/i;
const RULE = /^[-_=*~]{5,}$/;
const GREETING =
  /^(?:(?:[Hh]i|[Hh]ello|[Hh]ey|Dear)(?: [\p{L}.'-]+){0,3}[,:!]?|\p{Lu}\p{Ll}+(?:(?:, | and | & | ?\/ ?)\p{Lu}\p{Ll}+){0,3} ?(?:[,;:]|--?))$/u;

/** Allocating a typed array takes longer than cleaning a short message. */
let scratch = new Uint8Array(0);

/** What the models should not read of a message, ascending and apart. A later step overrules an earlier one. */
export function findRemoved(message: Shingled, shingleFlags: Uint8Array): RemovedSpan[] {
  const count = message.words.length;
  const marks = (scratch = withRoom(scratch, 3 * count)).fill(0, 0, 3 * count);
  const [removals, recurs, sourced] = [0, 1, 2].map((at) => marks.subarray(at * count, (at + 1) * count));
  const passages = findPassages(message);
  removeBlocks(message, findRuns(message, shingleFlags, ShingleFlag.common), recurs, removals);
  for (const passage of passages) {
    removeGreeting(message, passage, removals);
    removeTail(message, passage, recurs, removals);
  }
  removeQuotes(message, passages, findRuns(message, shingleFlags, ShingleFlag.sourced), sourced, removals);
  return toSpans(message, removals);
}

/** Removes the long blocks that recur in other threads. Marks in `recurs` which words may yet go as part of a signature. */
function removeBlocks(message: Shingled, runs: Run[], recurs: Uint8Array, removals: Removals): void {
  const isFormLetter = 2 * totalLength(runs.filter(({ template }) => template)) > removals.length;
  for (const whole of runs) {
    const isNotice =
      whole.template &&
      lengthOf(whole) <= TEMPLATE_OPENING &&
      kindOf(message, whole, Removal.repeated) !== Removal.repeated;
    const run =
      whole.template && !isNotice
        ? { start: Math.max(whole.start, TEMPLATE_OPENING), end: whole.end }
        : whole;
    const length = lengthOf(run);
    const kind =
      length >= MIN_BLOCK && length <= MAX_BOILERPLATE
        ? kindOf(message, run, Removal.repeated)
        : Removal.repeated;
    // Content stays once however often it was pasted, and a form letter is nothing but its form.
    const isContent =
      (whole.template && isFormLetter) || (whole.first && (length > MAX_SIGNATURE || run.start === 0));
    if (isContent && (kind === Removal.repeated || (whole.first && whole.start === 0))) continue;
    recurs.fill(1, run.start, run.end);
    if (length >= MIN_BLOCK) removals.fill(kind, run.start, run.end);
  }
}

function removeGreeting({ text, lines, lineOf }: Shingled, { start, end }: Span, removals: Removals): void {
  if (lineOf[start] === lineOf[end - 1] || !GREETING.test(headOf(text, lines[lineOf[start]]))) return;
  for (let at = start; lineOf[at] === lineOf[start]; at++) removals[at] = Removal.greeting;
}

/** Signatures and short footers: the last lines of a passage, as far up as they recur in other threads. */
function removeTail(message: Shingled, passage: Span, recurs: Uint8Array, removals: Removals): void {
  const { text, lines, lineOf } = message;
  const limit = tailLimit(message, passage, removals);
  const tail = { start: passage.end, end: passage.end };
  for (let start = passage.end, taken = 0; start > limit && taken < MAX_TAIL_LINES;) {
    const [index, end] = [lineOf[start - 1], start];
    let recurring = 0;
    while (start > limit && lineOf[start - 1] === index) recurring += recurs[--start];
    if (!removals[start]) taken++;
    if (recurring < TAIL_SHARE * (end - start) || (!removals[start] && text[lines[index].end - 1] === '?'))
      break;
    // The last line of a wrapped sentence may be a common phrase, but no signature starts with it.
    if (!/\p{Ll}/u.test(text[lines[index].content]) || index === 0 || isBlank(lines[index - 1]))
      tail.start = start;
  }
  if (lengthOf(tail) === 0) return;
  const kind = kindOf(message, tail, Removal.signature);
  for (let at = tail.start; at < tail.end; at++) {
    if (!removals[at] || removals[at] === Removal.repeated) removals[at] = kind;
  }
}

/** A passage keeps its first line after any greeting, unless it is a footer: below a quotation, or below a rule. */
function tailLimit({ text, lines, lineOf }: Shingled, { start, end }: Span, removals: Removals): number {
  const above = lineOf[start] > 0 ? lines[lineOf[start] - 1] : undefined;
  if (above && !above.kind && RULE.test(headOf(text, above))) return start;
  if (start > 0 && !lines[lineOf[start]].quoted) return start;
  let limit = start;
  while (removals[limit] === Removal.greeting && limit < end) limit++;
  for (const line = lineOf[limit]; lineOf[limit] === line && limit < end;) limit++;
  return limit;
}

/** A short match is a quotation only where most of its passage matches too. */
function removeQuotes(
  message: Shingled,
  passages: Span[],
  runs: Run[],
  sourced: Uint8Array,
  removals: Removals,
): void {
  if (runs.length === 0) return;
  for (const run of runs) {
    sourced.fill(1, run.start, run.end);
    if (lengthOf(run) >= MIN_QUOTE) removals.fill(Removal.quote, run.start, run.end);
  }
  for (const { start, end } of passages) {
    const { quoted, depth } = message.lines[message.lineOf[start]];
    if (!quoted) continue;
    let matching = 0;
    for (let at = start; at < end; at++) matching += sourced[at];
    if (2 * matching <= end - start) continue;
    for (let gap = start, at = start; at <= end; at++) {
      if (at < end && !sourced[at]) continue;
      // Behind quote marks a short gap is a mangled line. Without them it may be an answer typed in between.
      const from = depth > 0 && at - gap < MIN_QUOTE ? gap : at;
      for (let word = from; word <= at && word < end; word++) removals[word] = Removal.quote;
      gap = at + 1;
    }
  }
}

function kindOf({ text, words, scanner }: Shingled, { start, end }: Span, otherwise: number): number {
  const block = text.slice(scanner.starts[words[start]], scanner.ends[words[end - 1]]);
  if (DISCLAIMER.test(block)) return Removal.disclaimer;
  return FOOTER.test(block) ? Removal.footer : otherwise;
}

function totalLength(spans: Span[]): number {
  return spans.reduce((sum, span) => sum + lengthOf(span), 0);
}
