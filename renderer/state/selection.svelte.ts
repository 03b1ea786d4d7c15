/** The documents that the next action applies to, on whichever screen they were picked. */
class Selection {
  /** Replaced whole, since it may hold the entire corpus. */
  #ids = $state.raw<ReadonlySet<number>>(new Set());

  readonly ids = $derived(Int32Array.from(this.#ids));
  readonly size = $derived(this.#ids.size);

  has(id: number): boolean {
    return this.#ids.has(id);
  }

  set(ids: Iterable<number>): void {
    this.#ids = new Set(ids);
  }

  add(ids: Iterable<number>): void {
    this.#ids = this.#ids.union(new Set(ids));
  }

  toggle(id: number): void {
    this.#ids = this.#ids.symmetricDifference(new Set([id]));
  }

  clear(): void {
    this.set([]);
  }
}

export const selection = new Selection();
