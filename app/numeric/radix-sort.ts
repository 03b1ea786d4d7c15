const DIGIT_BITS = 11;
const BUCKETS = 1 << DIGIT_BITS;

/** The low and the high half of each key, as unsigned numbers that sort as the keys do. */
function sortableHalves(ids: Int32Array, keyOf: ArrayLike<number>, sign: number): Uint32Array[] {
  const [low, high] = [new Uint32Array(ids.length), new Uint32Array(ids.length)];
  const bits = new DataView(new ArrayBuffer(8));
  for (let at = 0; at < ids.length; at++) {
    // Adding zero turns −0 into 0.
    const key = sign * keyOf[ids[at]] + 0;
    bits.setFloat64(0, Number.isNaN(key) ? Infinity : key);
    const flip = bits.getInt32(0) >> 31;
    low[at] = bits.getInt32(4) ^ flip;
    high[at] = bits.getInt32(0) ^ (flip | 0x80000000);
  }
  return [low, high];
}

/** In linear time. Ties keep their order, and ids whose key is NaN or missing come last. */
export function sortByKey(
  ids: Int32Array,
  keyOf: ArrayLike<number>,
  { descending = false } = {},
): Int32Array {
  const { length } = ids;
  let [order, spare] = [new Int32Array(length), new Int32Array(length)];
  for (let at = 0; at < length; at++) order[at] = at;
  for (const half of sortableHalves(ids, keyOf, descending ? -1 : 1)) {
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      const starts = new Int32Array(BUCKETS + 1);
      for (let at = 0; at < length; at++) starts[((half[at] >>> shift) & (BUCKETS - 1)) + 1]++;
      if (starts.includes(length)) continue;
      for (let digit = 0; digit < BUCKETS; digit++) starts[digit + 1] += starts[digit];
      for (let at = 0; at < length; at++)
        spare[starts[(half[order[at]] >>> shift) & (BUCKETS - 1)]++] = order[at];
      [order, spare] = [spare, order];
    }
  }
  for (let at = 0; at < length; at++) order[at] = ids[order[at]];
  return order;
}
