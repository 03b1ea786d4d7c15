import { extendHash, HASH_SEED, scramble } from '../text/hashing.ts';
import { WordScanner } from '../text/scanner.ts';
import { readLayout } from './layout.ts';
import { isBlank, type Line } from './lines.ts';

/**
 * A message as overlapping runs of a few words ("shingles", Broder 1997), which survive re-wrapping and quote marks.
 * Only some are taken: those that their hash picks, which are the same in every copy, and those at the ends of
 * lines, which find the exact edges of a block.
 */
export interface Shingled {
  text: string;
  scanner: WordScanner;
  lines: Line[];
  /** The words of the lines that have no `kind`: each one's place in the scanner, and its line. */
  words: Int32Array;
  lineOf: Int32Array;
  /** Each shingle's hash, of 47 bits: 32 here, and 15 in its tail, whose lowest bit is `IS_QUOTED`. */
  hashes: Int32Array;
  tails: Uint16Array;
  /** Each shingle's range in `words`. They start in ascending order. */
  starts: Int32Array;
  ends: Int32Array;
  /** Whether any other copy of the text would have taken this shingle too. */
  dependable: Uint8Array;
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

/** The arrays of a result are overwritten by the next. */
export class Shingler {
  readonly scanner = new WordScanner();
  #arrays = allocate(0);
  #wordCount = 0;
  #count = 0;

  read(text: string): Shingled {
    const lines = readLayout(text);
    const scanner = this.scanner.scan(text);
    if (this.#arrays.words.length <= scanner.count) this.#arrays = allocate(2 * scanner.count + 1);
    const paragraphs = this.#collectWords(lines);
    this.#count = 0;
    for (let index = 1; index < paragraphs.length; index++)
      this.#readParagraph(paragraphs[index - 1], paragraphs[index]);
    const { words, lineOf, hashes, tails, starts, ends, dependable } = this.#arrays;
    const count = this.#count;
    return {
      text,
      scanner,
      lines,
      words: words.subarray(0, this.#wordCount),
      lineOf: lineOf.subarray(0, this.#wordCount),
      hashes: hashes.subarray(0, count),
      tails: tails.subarray(0, count),
      starts: starts.subarray(0, count),
      ends: ends.subarray(0, count),
      dependable: dependable.subarray(0, count),
    };
  }

  /** Returns the first word of each paragraph, and then the number of words. */
  #collectWords(lines: Line[]): number[] {
    const { count, starts, hashes } = this.scanner;
    const { words, lineOf, wordHashes, quoted } = this.#arrays;
    const paragraphs: number[] = [];
    let size = 0;
    for (let index = 0, word = 0, passage = -1; index < lines.length; index++) {
      const line = lines[index];
      const first = word;
      while (word < count && starts[word] < line.end) word++;
      if (line.kind || isBlank(line)) passage = -1;
      if (line.kind || word === first) continue;
      if (passage !== line.passage) paragraphs.push(size);
      passage = line.passage;
      const mark = line.quoted ? IS_QUOTED : 0;
      for (let at = first; at < word; at++, size++) {
        words[size] = at;
        lineOf[size] = index;
        wordHashes[size] = hashes[at];
        quoted[size] = mark;
      }
    }
    lineOf[size] = -1;
    paragraphs.push((this.#wordCount = size));
    return paragraphs;
  }

  #readParagraph(first: number, last: number): void {
    const { lineOf, wordHashes } = this.#arrays;
    if (last - first < SHINGLE_WORDS) this.#take(first, last, hashWords(wordHashes, first, last), true);
    const beyond = Math.min(last, this.#wordCount - SHINGLE_WORDS + 1);
    for (let start = first, end = first + SHINGLE_WORDS; start < beyond; start++, end++) {
      const hash = hashWords(wordHashes, start, end);
      const picked = start === first || (hash >>> 8) % ONE_IN === 0;
      if (picked || lineOf[start - 1] !== lineOf[start] || lineOf[end] !== lineOf[end - 1])
        this.#take(start, end, hash, picked && end <= last);
    }
  }

  #take(start: number, end: number, hash: number, isDependable: boolean): void {
    const { wordHashes, quoted, hashes, tails, starts, ends, dependable } = this.#arrays;
    const index = this.#count++;
    let tail = 0;
    for (let at = start; at < end; at++) tail = Math.imul(tail + wordHashes[at], 0x9e3779b1);
    hashes[index] = hash;
    tails[index] = ((tail >>> 17) << 1) | quoted[start] | quoted[end - 1];
    starts[index] = start;
    ends[index] = end;
    dependable[index] = isDependable ? 1 : 0;
  }
}

/** With each word's hash, and its `IS_QUOTED`. */
type Arrays = Omit<Shingled, 'text' | 'scanner' | 'lines'> & { wordHashes: Int32Array; quoted: Uint8Array };

function allocate(words: number): Arrays {
  // A short paragraph has one shingle more than it has words.
  const shingles = 2 * words;
  return {
    words: new Int32Array(words),
    lineOf: new Int32Array(words),
    wordHashes: new Int32Array(words),
    quoted: new Uint8Array(words),
    hashes: new Int32Array(shingles),
    tails: new Uint16Array(shingles),
    starts: new Int32Array(shingles),
    ends: new Int32Array(shingles),
    dependable: new Uint8Array(shingles),
  };
}

function hashWords(wordHashes: Int32Array, start: number, end: number): number {
  let hash = HASH_SEED;
  for (let at = start; at < end; at++) hash = extendHash(hash ^ (hash >>> 15), wordHashes[at]);
  return scramble(hash);
}
