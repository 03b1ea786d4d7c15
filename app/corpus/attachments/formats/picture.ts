import { imageSize } from 'image-size';
import { SMALL_PICTURE } from '../../../protocol/attachments.ts';
import type { Reading } from './reading.ts';

/** In pixels. Logos, icons and the banners of signatures are smaller in one way or the other. */
const LEAST = { side: 100, area: 120_000 };

export function readPicture(bytes: Buffer, type: string): Reading {
  const { width, height } = imageSize(bytes);
  if (Math.min(width, height) < LEAST.side || width * height < LEAST.area)
    return { outcome: 'unsupported', reason: SMALL_PICTURE };
  return { scans: Array.from({ length: type === 'tiff' ? tiffPages(bytes) : 1 }, (_, page) => page) };
}

/** Each page's directory ends with the place of the next. */
function tiffPages(bytes: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = bytes[0] === 0x49;
  const pages = new Set<number>();
  for (let at = view.getUint32(4, isLittleEndian); at !== 0 && !pages.has(at);) {
    pages.add(at);
    at = view.getUint32(at + 2 + 12 * view.getUint16(at, isLittleEndian), isLittleEndian);
  }
  return pages.size;
}
