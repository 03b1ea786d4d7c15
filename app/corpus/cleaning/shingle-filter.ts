const BITS_PER_SHINGLE = 16;
const LEAST_BITS = 1 << 19;

/** Holds every hash that was added, and at most one in sixteen of the others. */
export class ShingleFilter {
  readonly #words: Int32Array;
  readonly #mask: number;

  constructor(shingles: number) {
    const bits = Math.min(30, Math.ceil(Math.log2(BITS_PER_SHINGLE * shingles + LEAST_BITS)));
    this.#words = new Int32Array(2 ** (bits - 5));
    this.#mask = this.#words.length - 1;
  }

  add(hash: number): void {
    this.#words[(hash >>> 5) & this.#mask] |= 1 << hash;
  }

  has(hash: number): boolean {
    return (this.#words[(hash >>> 5) & this.#mask] & (1 << hash)) !== 0;
  }
}
