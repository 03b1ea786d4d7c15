// MinHash in bands (Broder 1997; Leskovec, Rajaraman and Ullman, chapter 3) proposes pairs, which are then measured.

import { DisjointSets } from '../disjoint-sets.ts';
import { extendHash, HASH_SEED, scramble } from '../text/hashing.ts';
import { foldedWords } from './passages.ts';

/** The share of their runs of words that two near copies have in common, at least. */
const LEAST_RESEMBLANCE = 0.6;
const FEWEST_WORDS = 20;
const SHINGLE_WORDS = 3;
const HASHES = 60;
/** The hashes in a band. A pair at the least resemblance shares one 99 times in 100. */
const BAND_WIDTH = 3;
/** How many of those before it in a band's bucket a text is measured against. */
const REACH = 8;

const MULTIPLIERS = Int32Array.from({ length: HASHES }, (_, at) => scramble(HASH_SEED + at) | 1);

function hashWord(word: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < word.length; at++) hash = extendHash(hash, word.charCodeAt(at));
  return scramble(hash);
}

/** Ascending and distinct. Empty for a text that is too short to be called a copy. */
export function shinglesOf(text: string): Int32Array {
  const words = foldedWords(text).map(hashWord);
  if (words.length < FEWEST_WORDS) return new Int32Array();
  const hashes = new Int32Array(words.length - SHINGLE_WORDS + 1);
  for (let start = 0; start < hashes.length; start++)
    for (let at = start; at < start + SHINGLE_WORDS; at++)
      hashes[start] = scramble(hashes[start] ^ words[at]);
  return hashes.sort().filter((hash, at) => at === 0 || hash !== hashes[at - 1]);
}

/** Jaccard's index. */
export function resemblance(one: Int32Array, other: Int32Array): number {
  let shared = 0;
  for (let a = 0, b = 0; a < one.length && b < other.length;) {
    const order = one[a] - other[b];
    if (order === 0) shared++;
    if (order <= 0) a++;
    if (order >= 0) b++;
  }
  return shared && shared / (one.length + other.length - shared);
}

export function bandKeysOf(shingles: Int32Array, width: number): number[] {
  return Array.from({ length: HASHES / width }, (_, band) => bandKey(shingles, band, width));
}

function bandKey(shingles: Int32Array, band: number, width: number): number {
  let key = HASH_SEED;
  for (let row = band * width; row < (band + 1) * width; row++) {
    const multiplier = MULTIPLIERS[row];
    let least = 2 ** 31 - 1;
    for (const shingle of shingles) least = Math.min(least, Math.imul(shingle, multiplier));
    key = scramble(key ^ least);
  }
  return key;
}

interface Strictness {
  /** No less than `LEAST_RESEMBLANCE`. */
  least?: number;
  /** A greater `least` allows wider bands, which fewer texts share by chance. */
  bandWidth?: number;
  mayJoin?: (row: number, other: number) => boolean;
}

/** The lowest row of each row's group. It yields often, so that its driver can let other work in. */
export function* groupNearCopies(
  count: number,
  textOf: (row: number) => string,
  { least = LEAST_RESEMBLANCE, bandWidth = BAND_WIDTH, mayJoin = () => true }: Strictness = {},
): Generator<void, Int32Array> {
  const bands = HASHES / bandWidth;
  const keys = new Int32Array(count * bands);
  const rows: number[] = [];
  for (let row = 0; row < count; row++) {
    const shingles = shinglesOf(textOf(row));
    if (shingles.length > 0) rows.push(row);
    keys.set(bandKeysOf(shingles, bandWidth), row * bands);
    yield;
  }
  // Only the few that are proposed are kept in memory.
  const kept: (Int32Array | undefined)[] = Array.from({ length: count });
  const shinglesAt = (row: number): Int32Array => (kept[row] ??= shinglesOf(textOf(row)));
  const groups = new DisjointSets(count);
  for (let band = 0; band < bands; band++) {
    for (const bucket of Map.groupBy(rows, (row) => keys[row * bands + band]).values()) {
      for (let at = 1; at < bucket.length; at++) {
        const row = bucket[at];
        for (const other of bucket.slice(Math.max(0, at - REACH), at)) {
          if (groups.find(row) === groups.find(other)) continue;
          if (resemblance(shinglesAt(row), shinglesAt(other)) >= least && mayJoin(row, other))
            groups.join(row, other);
        }
        yield;
      }
    }
  }
  return groups.roots();
}
