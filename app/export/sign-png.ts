import { crc32 } from 'node:zlib';

/** The signature and the IHDR chunk, which must come first. */
const HEADER_BYTES = 33;

/** Names Skein as its maker, so that an import does not take it for a scan. */
export function signPng(png: Uint8Array): Uint8Array {
  const body = Buffer.from('tEXtSoftware\0Skein', 'latin1');
  const chunk = Buffer.alloc(body.length + 8);
  chunk.writeUInt32BE(body.length - 4);
  body.copy(chunk, 4);
  chunk.writeUInt32BE(crc32(body), body.length + 4);
  return Buffer.concat([png.subarray(0, HEADER_BYTES), chunk, png.subarray(HEADER_BYTES)]);
}
