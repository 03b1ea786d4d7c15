import type { DrawnPage } from '../../../protocol/file-pages.ts';
import { Tesseract } from '../ocr/tesseract.ts';
import { isTiff, listTiffPages, startTiffAt } from './tiff.ts';

function countPages(bytes: Uint8Array): number {
  return isTiff(bytes) ? listTiffPages(bytes).length : 1;
}

/** A picture whose first page is `page`. */
export function pictureOfPage(bytes: Uint8Array, page: number): Uint8Array {
  if (page >= countPages(bytes)) throw new Error(`It has no page ${page + 1}.`);
  return page === 0 ? bytes : startTiffAt(bytes, listTiffPages(bytes)[page]);
}

export async function drawPicture(bytes: Uint8Array, page: number): Promise<DrawnPage> {
  const tesseract = await Tesseract.load();
  return { png: tesseract.toPng(pictureOfPage(bytes, page)), pages: countPages(bytes) };
}
