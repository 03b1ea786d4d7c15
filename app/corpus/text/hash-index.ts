const EMPTY = -1;

/** Numbers 32-bit hashes from 0 in order of first sight, in a fraction of a Map's time and memory. */
export class HashIndex {
  size = 0;
  /** Pairs of hash and number, with linear probing. */
  #slots = new Int32Array(2048).fill(EMPTY);

  add(hash: number): number {
    if (4 * this.size >= this.#slots.length) this.#grow();
    const slot = this.#find(hash);
    if (this.#slots[slot + 1] === EMPTY) {
      this.#slots[slot] = hash;
      this.#slots[slot + 1] = this.size++;
    }
    return this.#slots[slot + 1];
  }

  #find(hash: number): number {
    const slots = this.#slots;
    const mask = slots.length - 2;
    let slot = scramble(hash) & mask;
    while (slots[slot + 1] !== EMPTY && slots[slot] !== hash) slot = (slot + 2) & mask;
    return slot;
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(2 * old.length).fill(EMPTY);
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === EMPTY) continue;
      const slot = this.#find(old[from]);
      this.#slots[slot] = old[from];
      this.#slots[slot + 1] = old[from + 1];
    }
  }
}

/** MurmurHash3's finaliser: each input bit reaches each output bit. */
export function scramble(hash: number): number {
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}

export const HASH_SEED = 0x811c9dc5 | 0;

/** One step of FNV-1a. */
export function extendHash(hash: number, value: number): number {
  return Math.imul(hash ^ value, 0x01000193);
}
