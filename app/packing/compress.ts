import { constants, zstdCompressSync } from 'node:zlib';

/** Up to here the lowest level takes a third less time, and 2% more room. */
const SHORT_BYTES = 16 * 1024;
const LOWEST_LEVEL = { [constants.ZSTD_c_compressionLevel]: 1 };

export function compress(bytes: Uint8Array): Uint8Array {
  // Told the size, zstd sets up smaller tables, which halves its time on a short message.
  const chunkSize = Math.min(bytes.length + constants.Z_MIN_CHUNK, constants.Z_DEFAULT_CHUNK);
  const params = bytes.length <= SHORT_BYTES ? LOWEST_LEVEL : undefined;
  // A copy, so that a thread sends these bytes alone and not the whole chunk that holds them.
  return new Uint8Array(zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, chunkSize, params }));
}
