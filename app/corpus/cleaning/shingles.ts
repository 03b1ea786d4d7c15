import { extendHash, HASH_SEED, scramble } from '../text/hash-index.ts';
import type { WordScanner } from '../text/scanner.ts';
import { readLayout } from './layout.ts';
import { isBlank, type Line } from './lines.ts';

/**
 * A message as overlapping runs of a few words ("shingles", Broder 1997), which survive re-wrapping and quote marks.
 * Only some are taken: those that their hash picks, which are the same in every copy, and those at the ends of
 * lines, which find the exact edges of a block.
 */
export interface Shingled {
  text: string;
  /** Holds the words of `text` until it scans another. */
  scanner: WordScanner;
  lines: Line[];
  /** The words of the lines that have no `kind`: each one's place in the scanner, and its line. */
  words: number[];
  lineOf: number[];
  /** Each shingle's hash, of 47 bits: 32 here, and 15 in its tail, whose lowest bit is `IS_QUOTED`. */
  hashes: number[];
  tails: number[];
  /** Each shingle's range in `words`. They start in ascending order. */
  starts: number[];
  ends: number[];
  /** Whether any other copy of the text would have taken this shingle too. */
  dependable: boolean[];
}

export const IS_QUOTED = 1;

/** What the whole corpus says about one shingle of one message, as bits. The last two come only with `common`. */
export const ShingleFlag = {
  /** It is quoted here, and another message has it as its own text. */
  sourced: 1,
  /** It recurs in unrelated threads. */
  common: 2,
  /** It is common because one sender fills in one form again and again. */
  template: 4,
  /** Of all that have it, this message wrote it first or, if none wrote it, quoted it first. */
  first: 8,
} as const;

const SHINGLE_WORDS = 5;
const ONE_IN = 5;

export function shingle(text: string, scanner: WordScanner): Shingled {
  const lines = readLayout(text);
  const message: Shingled = {
    text,
    scanner: scanner.scan(text),
    lines,
    words: [],
    lineOf: [],
    hashes: [],
    tails: [],
    starts: [],
    ends: [],
    dependable: [],
  };
  const paragraphs = collectWords(message);
  const { words, lineOf } = message;

  const hashOf = (start: number, end: number): number => {
    let hash = HASH_SEED;
    for (let at = start; at < end; at++) hash = extendHash(hash ^ (hash >>> 15), scanner.hashes[words[at]]);
    return scramble(hash);
  };
  const take = (start: number, end: number, hash: number, dependable: boolean): void => {
    const quoted = lines[lineOf[start]].quoted || lines[lineOf[end - 1]].quoted;
    let tail = 0;
    for (let at = start; at < end; at++) tail = Math.imul(tail + scanner.hashes[words[at]], 0x9e3779b1);
    message.hashes.push(hash);
    message.tails.push(((tail >>> 17) << 1) | (quoted ? IS_QUOTED : 0));
    message.starts.push(start);
    message.ends.push(end);
    message.dependable.push(dependable);
  };

  paragraphs.forEach((first, index) => {
    const last = paragraphs.at(index + 1) ?? words.length;
    if (last - first < SHINGLE_WORDS) take(first, last, hashOf(first, last), true);
    for (
      let start = first, end = first + SHINGLE_WORDS;
      start < last && end <= words.length;
      start++, end++
    ) {
      const hash = hashOf(start, end);
      const picked = start === first || (hash >>> 8) % ONE_IN === 0;
      const atEdge =
        picked ||
        lineOf[start - 1] !== lineOf[start] ||
        end === words.length ||
        lineOf[end] !== lineOf[end - 1];
      if (atEdge) take(start, end, hash, picked && end <= last);
    }
  });
  return message;
}

/** Fills `words` and `lineOf`, and returns the first word of each paragraph. */
function collectWords({ lines, words, lineOf, scanner }: Shingled): number[] {
  const { count, starts } = scanner;
  const paragraphs: number[] = [];
  for (let index = 0, word = 0, passage = -1; index < lines.length; index++) {
    const line = lines[index];
    if (line.kind || isBlank(line)) passage = -1;
    for (; word < count && starts[word] < line.end; word++) {
      if (line.kind) continue;
      if (passage !== line.passage) paragraphs.push(words.length);
      passage = line.passage;
      words.push(word);
      lineOf.push(index);
    }
  }
  return paragraphs;
}
