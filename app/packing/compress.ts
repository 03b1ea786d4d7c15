import { constants, zstdCompressSync } from 'node:zlib';

export function compress(bytes: Uint8Array): Uint8Array {
  // Told the size, zstd sets up smaller tables, which halves its time on a short message.
  const chunkSize = Math.min(bytes.length + constants.Z_MIN_CHUNK, constants.Z_DEFAULT_CHUNK);
  // A copy, so that a thread sends these bytes alone and not the whole chunk that holds them.
  return new Uint8Array(zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, chunkSize }));
}
