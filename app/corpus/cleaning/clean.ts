import type { RemovedSpan, Span } from '../../protocol/documents.ts';
import { headOf, isBlank, type RemovedKind } from './lines.ts';
import { findPassages, findRuns, lengthOf, type Run } from './runs.ts';
import { type Shingled, ShingleFlag } from './shingles.ts';
import { type Removals, toSpans } from './spans.ts';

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

/** What the models should not read of a message, ascending and apart. A later step overrules an earlier one. */
export function findRemoved(message: Shingled, shingleFlags: Uint8Array): RemovedSpan[] {
  const removals: Removals = new Array<undefined>(message.words.length).fill(undefined);
  const passages = findPassages(message);
  const recurs = removeBlocks(message, findRuns(message, shingleFlags, ShingleFlag.common), removals);
  for (const passage of passages) {
    removeGreeting(message, passage, removals);
    removeTail(message, passage, recurs, removals);
  }
  removeQuotes(message, passages, findRuns(message, shingleFlags, ShingleFlag.sourced), removals);
  return toSpans(message, removals);
}

/** Removes the long blocks that recur in other threads. Returns which words may yet go as part of a signature. */
function removeBlocks(message: Shingled, runs: Run[], removals: Removals): Uint8Array {
  const recurs = new Uint8Array(removals.length);
  const isFormLetter = 2 * totalLength(runs.filter(({ template }) => template)) > removals.length;
  for (const whole of runs) {
    const isNotice = lengthOf(whole) <= TEMPLATE_OPENING && kindOf(message, whole, 'repeated') !== 'repeated';
    const run =
      whole.template && !isNotice
        ? { start: Math.max(whole.start, TEMPLATE_OPENING), end: whole.end }
        : whole;
    const length = lengthOf(run);
    const kind =
      length >= MIN_BLOCK && length <= MAX_BOILERPLATE ? kindOf(message, run, 'repeated') : 'repeated';
    // Content stays once however often it was pasted, and a form letter is nothing but its form.
    const isContent =
      (whole.template && isFormLetter) || (whole.first && (length > MAX_SIGNATURE || run.start === 0));
    if (isContent && (kind === 'repeated' || (whole.first && whole.start === 0))) continue;
    recurs.fill(1, run.start, run.end);
    if (length >= MIN_BLOCK) removals.fill(kind, run.start, run.end);
  }
  return recurs;
}

function removeGreeting({ text, lines, lineOf }: Shingled, { start, end }: Span, removals: Removals): void {
  if (lineOf[start] === lineOf[end - 1] || !GREETING.test(headOf(text, lines[lineOf[start]]))) return;
  for (let at = start; lineOf[at] === lineOf[start]; at++) removals[at] = 'greeting';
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
  const kind = kindOf(message, tail, 'signature');
  for (let at = tail.start; at < tail.end; at++) {
    if (!removals[at] || removals[at] === 'repeated') removals[at] = kind;
  }
}

/** A passage keeps its first line after any greeting, unless it is a footer: below a quotation, or below a rule. */
function tailLimit({ text, lines, lineOf }: Shingled, { start, end }: Span, removals: Removals): number {
  const above = lineOf[start] > 0 ? lines[lineOf[start] - 1] : undefined;
  if (above && !above.kind && RULE.test(headOf(text, above))) return start;
  if (start > 0 && !lines[lineOf[start]].quoted) return start;
  let limit = start;
  while (removals[limit] === 'greeting' && limit < end) limit++;
  for (const line = lineOf[limit]; lineOf[limit] === line && limit < end;) limit++;
  return limit;
}

/** A short match is a quotation only where most of its passage matches too. */
function removeQuotes(message: Shingled, passages: Span[], runs: Run[], removals: Removals): void {
  const sourced = new Uint8Array(removals.length);
  for (const run of runs) {
    sourced.fill(1, run.start, run.end);
    if (lengthOf(run) >= MIN_QUOTE) removals.fill('quote', run.start, run.end);
  }
  for (const { start, end } of passages) {
    const { quoted, depth } = message.lines[message.lineOf[start]];
    if (!quoted || 2 * sourced.subarray(start, end).reduce((sum, flag) => sum + flag, 0) <= end - start)
      continue;
    for (let gap = start, at = start; at <= end; at++) {
      if (at < end && !sourced[at]) continue;
      // Behind quote marks a short gap is a mangled line. Without them it may be an answer typed in between.
      removals.fill('quote', depth > 0 && at - gap < MIN_QUOTE ? gap : at, Math.min(at + 1, end));
      gap = at + 1;
    }
  }
}

function kindOf(
  { text, words, scanner }: Shingled,
  { start, end }: Span,
  otherwise: RemovedKind,
): RemovedKind {
  const block = text.slice(scanner.starts[words[start]], scanner.ends[words[end - 1]]);
  if (DISCLAIMER.test(block)) return 'disclaimer';
  return FOOTER.test(block) ? 'footer' : otherwise;
}

function totalLength(spans: Span[]): number {
  return spans.reduce((sum, span) => sum + lengthOf(span), 0);
}
