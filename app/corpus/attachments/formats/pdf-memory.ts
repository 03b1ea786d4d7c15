// PDFium answers by filling memory that its caller provides.

import type { PdfiumApi } from '../pdfium.ts';
import { checkUnpackedSize } from './reading.ts';

export function withMemory<T>(api: PdfiumApi, size: number, use: (at: number) => T): T {
  const at = api.wasmExports.malloc(size);
  try {
    return use(at);
  } finally {
    api.wasmExports.free(at);
  }
}

export function withName<T>(api: PdfiumApi, name: string, use: (at: number) => T): T {
  return withMemory(api, name.length + 1, (at) => {
    api.HEAPU8.set(Buffer.from(`${name}\0`), at);
    return use(at);
  });
}

/** `size` counts the bytes of UTF-16 with their terminator. */
export function stringAt(api: PdfiumApi, at: number, size: number): string {
  return Buffer.from(api.HEAPU8.buffer, at, Math.max(0, size - 2)).toString('utf16le');
}

/** `fill` returns the size that it needs. */
export function stringOf(api: PdfiumApi, fill: (at: number, size: number) => number): string {
  const size = fill(0, 0);
  return withMemory(api, size, (at) => stringAt(api, at, fill(at, size)));
}

/** `fill` writes the size that it needs to `length`. */
export function bytesOf(
  api: PdfiumApi,
  fill: (at: number, size: number, length: number) => number,
): Uint8Array {
  return withMemory(api, 4, (length) => {
    const size = fill(0, 0, length) ? api.HEAP32[length / 4] : 0;
    checkUnpackedSize(size);
    return withMemory(api, size, (at) => {
      fill(at, size, length);
      return api.HEAPU8.slice(at, at + size);
    });
  });
}

export function floatsOf(api: PdfiumApi, count: number, fill: (at: number) => number): number[] {
  return withMemory(api, 4 * count, (at) =>
    fill(at) ? [...new Float32Array(api.HEAPU8.buffer, at, count)] : new Array<number>(count).fill(0),
  );
}
