import { extendHash, HASH_SEED } from './hash-index.ts';

/** The hash of an address, a link or encoded data. It holds a place in the text, but is no word. */
export const OPAQUE = 0;

const [SPACE, LETTER, DIGIT, UNSPACED, PUNCTUATION, ADDRESS_MARK] = [1, 2, 3, 4, 5, 6];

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
const NUMBERED_WORD = /\d[dg]/iy;
/** The segmenter slows down on long input. */
const SEGMENTED_LENGTH = 256;
const AMPERSAND = 0x26;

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

  scan(text: string): this {
    this.count = 0;
    for (let at = 0; at < text.length;) {
      const kind = classOf(text.charCodeAt(at));
      if (kind === SPACE) at++;
      else at = kind === UNSPACED ? this.#scanUnspaced(text, at) : this.#scanChunk(text, at);
    }
    return this;
  }

  /** All up to the next space, which may turn out to be one address. */
  #scanChunk(text: string, start: number): number {
    const firstWord = this.count;
    let marked = false;
    let at = start;
    while (at < text.length) {
      const kind = classOf(text.charCodeAt(at));
      if (kind === SPACE || kind === UNSPACED) break;
      if (kind === LETTER || kind === DIGIT) at = this.#scanWord(text, at);
      else {
        at++;
        marked ||= kind === ADDRESS_MARK && at < text.length && classOf(text.charCodeAt(at)) !== SPACE;
      }
    }
    const long = at - start >= ENCODED_LENGTH;
    if ((marked && ADDRESS.test(text.slice(start, at))) || (long && ENCODED.test(text.slice(start, at)))) {
      this.count = firstWord;
      this.#push(start, at, OPAQUE);
    }
    return at;
  }

  #scanWord(text: string, start: number): number {
    let hash = HASH_SEED;
    let at = start;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const kind = classOf(code);
      if (kind !== LETTER && kind !== DIGIT && !(code === AMPERSAND && joinsCapitals(text, at))) break;
      hash = extendHash(hash, code);
    }
    if (classOf(text.charCodeAt(start)) === LETTER || isNumberedWord(text, start, at)) {
      this.#push(start, at, hash || 1);
    }
    return at;
  }

  #scanUnspaced(text: string, start: number): number {
    const limit = Math.min(text.length, start + SEGMENTED_LENGTH);
    let end = start;
    while (end < limit && classOf(text.charCodeAt(end)) === UNSPACED) end++;
    // These scripts are cut by dictionary, which is the same in every locale.
    segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
    for (const { segment, index, isWordLike } of segmenter.segment(text.slice(start, end))) {
      if (!isWordLike) continue;
      let hash = HASH_SEED;
      for (let at = 0; at < segment.length; at++) hash = extendHash(hash, segment.charCodeAt(at));
      this.#push(start + index, start + index + segment.length, hash || 1);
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
    [this.starts, this.ends, this.hashes] = [this.starts, this.ends, this.hashes].map((array) => {
      const grown = new Int32Array(2 * array.length);
      grown.set(array);
      return grown;
    });
  }
}

/** As in PG&E and R&D. */
function joinsCapitals(text: string, at: number): boolean {
  return /^[A-Z]&[A-Z]$/.test(text.slice(at - 1, at + 2));
}

function isNumberedWord(text: string, start: number, end: number): boolean {
  NUMBERED_WORD.lastIndex = start;
  return end - start === 2 && NUMBERED_WORD.test(text);
}
