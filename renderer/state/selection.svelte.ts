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

  /** The `others` follow the first. */
  toggle(id: number, others: Iterable<number> = []): void {
    const changed = new Set([id, ...others]);
    this.#ids = this.#ids.has(id) ? this.#ids.difference(changed) : this.#ids.union(changed);
  }

  clear(): void {
    this.set([]);
  }
}

export const selection = new Selection();
