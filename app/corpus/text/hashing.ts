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

export function hashText(text: string): number {
  let hash = HASH_SEED;
  for (let at = 0; at < text.length; at++) hash = extendHash(hash, text.charCodeAt(at));
  return scramble(hash);
}
