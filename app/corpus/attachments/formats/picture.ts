import { imageSize } from 'image-size';
import { type NamedFile, SMALL_PICTURE } from '../../../protocol/attachments.ts';
import { damaged, type Reading } from './reading.ts';

/** In pixels. Logos, icons and the banners of signatures are smaller in one way or the other. */
const LEAST = { side: 100, area: 120_000 };

/** TIFF's tags for where a page's rows lie. */
const STRIPS = { places: 273, sizes: 279 };
const TIFF_SHORT = 3;

/** Bytes may follow the end of a picture, as a phone's notes do. */
const IS_WHOLE: Partial<Record<string, (bytes: Buffer) => boolean>> = {
  png: (bytes) => bytes.includes('IEND'),
  jpg: isWholeJpeg,
  gif: (bytes) => bytes.includes('\0;', -64),
  bmp: (bytes) => bytes.readUInt32LE(2) <= bytes.length,
  webp: (bytes) => bytes.readUInt32LE(4) + 8 <= bytes.length,
};

function isSmall(bytes: Uint8Array): boolean {
  const { width, height } = imageSize(bytes);
  return Math.min(width, height) < LEAST.side || width * height < LEAST.area;
}

/** Of the pictures in a document, those that may be pasted scans. One that gives no size stays, to be reported. */
export function withoutLogos(pictures: NamedFile[]): NamedFile[] {
  return pictures.filter(({ bytes }) => {
    try {
      return !isSmall(bytes);
    } catch {
      return true;
    }
  });
}

/** A thumbnail in the headers has an end mark too, so the search begins after them. */
function isWholeJpeg(bytes: Buffer): boolean {
  let at = 2;
  while (bytes[at] === 0xff && bytes[at + 1] >= 0xe0 && bytes[at + 1] < 0xff)
    at += 2 + bytes.readUInt16BE(at + 2);
  return bytes.includes('\xff\xd9', at, 'latin1');
}

export function readPicture(bytes: Buffer, type: string): Reading {
  if (isSmall(bytes)) return { outcome: 'unsupported', reason: SMALL_PICTURE };
  if (IS_WHOLE[type]?.(bytes) === false) throw damaged();
  return { scans: Array.from({ length: type === 'tiff' ? tiffPages(bytes) : 1 }, (_, page) => page) };
}

/** Each page's directory ends with the place of the next. */
function tiffPages(bytes: Buffer): number {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const isLittleEndian = bytes[0] === 0x49;
  const pages = new Set<number>();
  for (let at = view.getUint32(4, isLittleEndian); at !== 0 && !pages.has(at);) {
    pages.add(at);
    const end = at + 2 + 12 * view.getUint16(at, isLittleEndian);
    const lastValues = new Map<number, number>();
    for (let entry = at + 2; entry < end; entry += 12) {
      const tag = view.getUint16(entry, isLittleEndian);
      if (tag === STRIPS.places || tag === STRIPS.sizes)
        lastValues.set(tag, lastValue(view, entry, isLittleEndian));
    }
    if ((lastValues.get(STRIPS.places) ?? 0) + (lastValues.get(STRIPS.sizes) ?? 0) > bytes.length)
      throw damaged();
    at = view.getUint32(end, isLittleEndian);
  }
  return pages.size;
}

/** Values that fit in four bytes stand in the entry itself. */
function lastValue(view: DataView, entry: number, isLittleEndian: boolean): number {
  const size = view.getUint16(entry + 2, isLittleEndian) === TIFF_SHORT ? 2 : 4;
  const length = size * view.getUint32(entry + 4, isLittleEndian);
  const at = (length > 4 ? view.getUint32(entry + 8, isLittleEndian) : entry + 8) + length - size;
  return size === 2 ? view.getUint16(at, isLittleEndian) : view.getUint32(at, isLittleEndian);
}
