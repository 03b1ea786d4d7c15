// Words and people without end, each a function of its rank.

import type { Random } from '../../../app/numeric/random.ts';

const SYLLABLES = [...'bdfgklmnprtvz'].flatMap((consonant) => [...'aeiou'].map((vowel) => consonant + vowel));
const SPELT_AHEAD = 100_000;
const FIRST_NAMES = 800;
/** Of the first so many people, most work at the organisation whose mail this is. */
const STAFF = 20_000;

/** Uniform in [0, 1), and always the same for the same numbers. */
export function hash(first: number, second: number): number {
  let mixed = Math.imul(first ^ 0x9e3779b9, 0x85ebca6b) + Math.imul(second + 1, 0x27d4eb2f);
  mixed = Math.imul(mixed ^ (mixed >>> 16), 0x7feb352d);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 0x846ca68b);
  return ((mixed ^ (mixed >>> 16)) >>> 0) / 2 ** 32;
}

/** Zipf–Mandelbrot with exponent 2, under which n draws give about √n different ranks: Heaps' law with β = ½. */
export function unboundedRank(uniform: number, median: number): number {
  return Math.floor((median * uniform) / (1 - uniform));
}

/** Below `size`, with the low ranks the most frequent. */
export function boundedRank(uniform: number, size: number): number {
  return Math.floor(size * uniform * uniform * uniform);
}

function spell(rank: number): string {
  let word = '';
  for (let rest = rank + SYLLABLES.length; rest >= 0; rest = Math.floor(rest / SYLLABLES.length) - 1)
    word += SYLLABLES[rest % SYLLABLES.length];
  return word;
}

const spelt = Array.from({ length: SPELT_AHEAD }, (_, rank) => spell(rank));

export function word(rank: number): string {
  return rank < SPELT_AHEAD ? spelt[rank] : spell(rank);
}

export function capitalise(text: string): string {
  return text[0].toUpperCase() + text.slice(1);
}

export function pick<Item>(random: Random, items: Item[]): Item {
  return items[Math.floor(random() * items.length)];
}

export interface Person {
  name: string;
  address: string;
  signature: string;
}

export function person(rank: number): Person {
  const [first, last] = [`${word(boundedRank(hash(rank, 1), FIRST_NAMES))}n`, `${word(rank)}r`];
  const isStaff = rank < STAFF && hash(rank, 2) < 0.7;
  const firm = isStaff ? 'northgate' : `${word(unboundedRank(hash(rank, 3), 300))}x`;
  const name = `${capitalise(first)} ${capitalise(last)}`;
  const phone = `Phone: 713-555-${1000 + (rank % 9000)}`;
  return {
    name,
    address: `${first}.${last}@${firm}.example`,
    signature: hash(rank, 4) < 0.6 ? `${name}\n${capitalise(firm)} Corporation\n${phone}` : capitalise(first),
  };
}
