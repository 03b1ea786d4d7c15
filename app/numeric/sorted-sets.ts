// Sets of ids as ascending arrays without repeats. A `Set` of a million takes a hundred times as long to make.

/** Where ids are at least this dense, marking them is quicker than sorting them. */
const DENSE = 1 / 64;

export function toSortedSet(ids: ArrayLike<number>): Int32Array {
  const all = new Int32Array(ids);
  let [isSorted, least, most] = [true, 0, 0];
  for (let at = 0; at < all.length; at++) {
    if (at > 0 && all[at] <= all[at - 1]) isSorted = false;
    least = Math.min(least, all[at]);
    most = Math.max(most, all[at]);
  }
  if (isSorted) return all;
  if (least < 0 || all.length < DENSE * most) {
    all.sort();
    return keep(all, (id, at) => at === 0 || id !== all[at - 1]);
  }
  const mask = maskOf(all, most + 1);
  let count = 0;
  for (let id = 0; id <= most; id++) if (mask[id] === 1) all[count++] = id;
  return all.slice(0, count);
}

/** As `filter`, which is several times slower on a typed array. */
export function keep(ids: Int32Array, test: (id: number, at: number) => boolean): Int32Array {
  const kept = new Int32Array(ids.length);
  let count = 0;
  for (let at = 0; at < ids.length; at++) if (test(ids[at], at)) kept[count++] = ids[at];
  return count === ids.length ? kept : kept.slice(0, count);
}

/** 1 at each of the ids. Only where `size` is given may they be in any order. */
export function maskOf(ids: Int32Array, size = (ids.at(-1) ?? 0) + 1): Uint8Array {
  const mask = new Uint8Array(size);
  for (const id of ids) mask[id] = 1;
  return mask;
}

/** The first position, from `start` on, whose id is no lower. It gallops, so a near one is found at once. */
function seek(set: Int32Array, id: number, start: number): number {
  let [low, high] = [start, start];
  for (let step = 1; high < set.length && set[high] < id; step *= 2) {
    low = high + 1;
    high += step;
  }
  for (high = Math.min(high, set.length); low < high;) {
    const middle = (low + high) >>> 1;
    if (set[middle] < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** −1 where the set lacks it. */
export function positionIn(set: Int32Array, id: number): number {
  const at = seek(set, id, 0);
  return set[at] === id ? at : -1;
}

function keepByPresence(ids: Int32Array, other: Int32Array, isPresent: boolean): Int32Array {
  const kept = new Int32Array(ids.length);
  let [count, at] = [0, 0];
  for (const id of ids) {
    at = seek(other, id, at);
    if ((at < other.length && other[at] === id) === isPresent) kept[count++] = id;
  }
  return kept.slice(0, count);
}

export function intersection(one: Int32Array, other: Int32Array): Int32Array {
  return one.length < other.length ? keepByPresence(one, other, true) : keepByPresence(other, one, true);
}

export function difference(one: Int32Array, other: Int32Array): Int32Array {
  return keepByPresence(one, other, false);
}

export function concatenate(lists: ArrayLike<number>[]): Int32Array {
  const all = new Int32Array(lists.reduce((sum, { length }) => sum + length, 0));
  let filled = 0;
  for (const list of lists) {
    all.set(list, filled);
    filled += list.length;
  }
  return all;
}

/** The lists may be in any order. */
export function union(lists: ArrayLike<number>[]): Int32Array {
  return toSortedSet(concatenate(lists));
}
