/** Uniform in [0, 1). */
export type Random = () => number;

/** Mulberry32 over a scrambled seed, so that neighbouring seeds give unrelated streams. */
export function createRandom(seed: number): Random {
  let state = Math.imul(seed ^ 0x9e3779b9, 0x85ebca6b);
  state = Math.imul(state ^ (state >>> 13), 0xc2b2ae35);
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** Uniform in 0 … bound − 1. */
export function randomInteger(random: Random, bound: number): number {
  return Math.floor(random() * bound);
}

/** Standard normal, by Box–Muller. */
export function randomNormal(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
}

/** Fisher–Yates, in place. */
export function shuffle<Items extends { length: number; [index: number]: unknown }>(
  items: Items,
  random: Random,
): Items {
  for (let last = items.length - 1; last > 0; last--) {
    const other = randomInteger(random, last + 1);
    const item = items[last];
    items[last] = items[other];
    items[other] = item;
  }
  return items;
}

/** `count` distinct numbers below `size` (all of them, if there are no more), ascending. */
export function sampleIndices(size: number, count: number, random: Random): Int32Array {
  const all = new Int32Array(size).map((_, index) => index);
  return count >= size ? all : shuffle(all, random).slice(0, count).sort();
}
