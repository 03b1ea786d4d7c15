import { constants, zstdCompressSync } from 'node:zlib';

export function compress(bytes: Uint8Array): Buffer {
  // Told the size, zstd sets up smaller tables, which halves its time on a short message.
  const chunkSize = Math.min(bytes.length + constants.Z_MIN_CHUNK, constants.Z_DEFAULT_CHUNK);
  return zstdCompressSync(bytes, { pledgedSrcSize: bytes.length, chunkSize });
}
