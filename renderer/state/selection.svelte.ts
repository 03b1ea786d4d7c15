/** The documents that the next action applies to, on whichever screen they were picked. */
class Selection {
  /** Replaced whole. It may hold the entire corpus, of which a `Set` would take a second to make. */
  #held = $state.raw({ ids: new Int32Array(), isHeld: new Uint8Array() });

  /** In the order of picking. */
  readonly ids = $derived(this.#held.ids);
  readonly size = $derived(this.ids.length);

  has(id: number): boolean {
    return this.#held.isHeld[id] === 1;
  }

  set(picked: ArrayLike<number>): void {
    const all = new Int32Array(picked);
    const isHeld = new Uint8Array(all.reduce((last, id) => Math.max(last, id), 0) + 1);
    let count = 0;
    for (const id of all) {
      if (isHeld[id] === 0) all[count++] = id;
      isHeld[id] = 1;
    }
    this.#held = { ids: all.slice(0, count), isHeld };
  }

  add(picked: ArrayLike<number>): void {
    const all = new Int32Array(this.size + picked.length);
    all.set(this.ids);
    all.set(picked, this.size);
    this.set(all);
  }

  /** The `others` follow the first. */
  toggle(id: number, others: Iterable<number> = []): void {
    const changed = [id, ...others];
    if (this.has(id)) this.set(this.ids.filter((held) => !changed.includes(held)));
    else this.add(changed);
  }

  clear(): void {
    this.set([]);
  }
}

export const selection = new Selection();
