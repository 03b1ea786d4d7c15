/** Eight flags to a byte, the first in its lowest bit. */
export function packBits(flags: Uint8Array): Uint8Array {
  const bits = new Uint8Array(Math.ceil(flags.length / 8));
  for (let at = 0; at < flags.length; at++) bits[at >> 3] |= flags[at] << (at & 7);
  return bits;
}

export function unpackBits(bits: Uint8Array, count: number): Uint8Array {
  const flags = new Uint8Array(count);
  for (let at = 0; at < count; at++) flags[at] = (bits[at >> 3] >> (at & 7)) & 1;
  return flags;
}
