import { withRoom } from '../columns.ts';
import { extendHash, HASH_SEED } from './hashing.ts';
import { markupAt } from './markup.ts';

/** The hash of an address, a link or encoded data. It holds a place in the text, but is no word. */
export const OPAQUE = 0;

/** Classes of characters. The first two end a chunk, and the last two make up a word. */
const SPACE = 1;
const UNSPACED = 2;
const PUNCTUATION = 3;
const ADDRESS_MARK = 4;
const LETTER = 5;
const DIGIT = 6;

/** In order of precedence. */
const CLASS_PATTERNS: [number, RegExp][] = [
  [SPACE, /[\s\u3000-\u3002\uff0c]/],
  [UNSPACED, /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u],
  [LETTER, /[\p{L}\p{M}]/u],
  [DIGIT, /\p{Nd}/u],
  [ADDRESS_MARK, /[@.:[]/],
];

const ADDRESS =
  /\w@\w|:\/\/|\bwww\.|\w\.(?:com|org|net|edu|gov|[a-z]{2,3}\.[a-z]{2}|de|fr|ch|nl|ca|ie|io)\b|\[(?:IMAGE\]|cid:)/;
const ENCODED = /^[\w+/=]+$/;
const ENCODED_LENGTH = 48;
/** 3D and 5G are words; 10am and 2nd are not. */
const NUMBERED_WORD = /\d[dg]/i;
/** The segmenter slows down on long input. */
const SEGMENTED_LENGTH = 256;
const AMPERSAND = 0x26;
const LESS_THAN = 0x3c;

/** By UTF-16 code unit, filled in on first sight. */
const classes = new Uint8Array(0x10000);
let segmenter: Intl.Segmenter | undefined;

function classOf(code: number): number {
  return classes[code] || classify(code);
}

function classify(code: number): number {
  const character = String.fromCharCode(code);
  return (classes[code] = CLASS_PATTERNS.find(([, pattern]) => pattern.test(character))?.[0] ?? PUNCTUATION);
}

/** Finds the words of a text without making a string of each. The next scan overwrites the arrays. */
export class WordScanner {
  count = 0;
  starts = new Int32Array(1024);
  ends = new Int32Array(1024);
  hashes = new Int32Array(1024);
  /** The text, which is quicker to read from here, and then a space that ends every loop. */
  codes = new Uint16Array(0);
  #bytes = Buffer.from(this.codes.buffer);

  scan(text: string): this {
    const codes = this.#load(text);
    this.count = 0;
    for (let at = 0; (at = this.#scanPlain(at, text.length)) < text.length;) {
      const kind = classOf(codes[at]);
      if (kind === SPACE) at++;
      else if (kind === UNSPACED) at = this.#scanUnspaced(text, at);
      else at += this.#markupAt(text, at) || this.#scanChunk(text, at) - at;
    }
    return this;
  }

  /** Most chunks are one word and perhaps a comma or stop. Returns where the first other chunk starts. */
  #scanPlain(at: number, length: number): number {
    const { codes, starts, ends, hashes } = this;
    const kinds = classes;
    let count = this.count;
    while (at < length && count < starts.length) {
      let code = codes[at];
      let kind = kinds[code];
      if (kind === SPACE) {
        at++;
        continue;
      }
      if (kind !== LETTER) break;
      let end = at;
      let hash = HASH_SEED;
      do {
        hash = extendHash(hash, code);
        code = codes[++end];
        kind = kinds[code];
      } while (kind >= LETTER);
      if (kind !== SPACE && (kind < PUNCTUATION || kinds[codes[end + 1]] !== SPACE)) break;
      if (end + 1 - at >= ENCODED_LENGTH) break;
      starts[count] = at;
      ends[count] = end;
      hashes[count++] = hash || 1;
      at = end + 1;
    }
    this.count = count;
    return at;
  }

  #markupAt(text: string, at: number): number {
    const code = this.codes[at];
    return code === LESS_THAN || code === AMPERSAND ? markupAt(text, at) : 0;
  }

  #load(text: string): Uint16Array {
    if (text.length >= this.codes.length) {
      this.codes = new Uint16Array(2 * text.length + 1);
      this.#bytes = Buffer.from(this.codes.buffer);
    }
    this.#bytes.write(text, 'utf16le');
    this.codes[text.length] = 0x20;
    return this.codes;
  }

  /** All up to the next space or markup, which may turn out to be one address. */
  #scanChunk(text: string, start: number): number {
    const codes = this.codes;
    const firstWord = this.count;
    let marked = false;
    let at = start;
    for (let kind = classOf(codes[at]); kind > UNSPACED; kind = classOf(codes[at])) {
      if (kind >= LETTER) at = this.#scanWord(text, at);
      else if (this.#markupAt(text, at) > 0) break;
      else if (classOf(codes[++at]) !== SPACE && kind === ADDRESS_MARK) marked = true;
    }
    const long = at - start >= ENCODED_LENGTH;
    if ((marked && ADDRESS.test(text.slice(start, at))) || (long && ENCODED.test(text.slice(start, at)))) {
      this.count = firstWord;
      this.#push(start, at, OPAQUE);
    }
    return at;
  }

  #scanWord(text: string, start: number): number {
    const codes = this.codes;
    let hash = HASH_SEED;
    let at = start;
    for (
      let code = codes[at];
      classOf(code) >= LETTER || (code === AMPERSAND && joinsCapitals(text, at));
      code = codes[++at]
    ) {
      hash = extendHash(hash, code);
    }
    if (classOf(codes[start]) === LETTER || isNumberedWord(text, start, at)) this.#push(start, at, hash || 1);
    return at;
  }

  #scanUnspaced(text: string, start: number): number {
    let end = start;
    while (end < start + SEGMENTED_LENGTH && classOf(this.codes[end]) === UNSPACED) end++;
    // These scripts are cut by dictionary, which is the same in every locale.
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (const { segment, index, isWordLike } of segmenter.segment(text.slice(start, end))) {
      const [from, to] = [start + index, start + index + segment.length];
      if (isWordLike) this.#push(from, to, this.codes.subarray(from, to).reduce(extendHash, HASH_SEED) || 1);
    }
    return end;
  }

  #push(start: number, end: number, hash: number): void {
    if (this.count === this.starts.length) this.#grow();
    this.starts[this.count] = start;
    this.ends[this.count] = end;
    this.hashes[this.count++] = hash;
  }

  #grow(): void {
    this.starts = withRoom(this.starts, this.count + 1);
    this.ends = withRoom(this.ends, this.count + 1);
    this.hashes = withRoom(this.hashes, this.count + 1);
  }
}

/** As in PG&E and R&D. */
function joinsCapitals(text: string, at: number): boolean {
  return /^[A-Z]&[A-Z]$/.test(text.slice(at - 1, at + 2));
}

function isNumberedWord(text: string, start: number, end: number): boolean {
  return end - start === 2 && NUMBERED_WORD.test(text.slice(start, end));
}
