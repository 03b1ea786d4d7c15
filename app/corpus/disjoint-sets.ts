/** Union-find, in which a set is known by its lowest member. */
export class DisjointSets {
  readonly #parents: Int32Array;
  readonly #byKey = new Map<string, number>();

  constructor(size: number) {
    this.#parents = new Int32Array(size);
    for (let member = 0; member < size; member++) this.#parents[member] = member;
  }

  find(member: number): number {
    const parents = this.#parents;
    while (parents[member] !== member) {
      parents[member] = parents[parents[member]];
      member = parents[member];
    }
    return member;
  }

  join(a: number, b: number): void {
    const [rootA, rootB] = [this.find(a), this.find(b)];
    this.#parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB);
  }

  /** Joins all members that are given the same key. */
  joinOn(key: string, member: number): void {
    const first = this.#byKey.get(key);
    if (first === undefined) this.#byKey.set(key, member);
    else this.join(first, member);
  }

  roots(): Int32Array {
    return this.#parents.map((_, member) => this.find(member));
  }
}
