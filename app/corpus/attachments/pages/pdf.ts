import { PDFiumLibrary, type PDFiumPageRender } from '@hyzyla/pdfium';
import { encode } from 'fast-png';
import type { DrawnPage } from '../../../protocol/file-pages.ts';

const POINTS_PER_INCH = 72;
const OCR_DOTS_PER_INCH = 300;
/** A3 at 300 dots an inch. A larger page is drawn more coarsely. */
const MAX_PIXELS = 18_000_000;

const library = await PDFiumLibrary.init();

async function render(
  bytes: Uint8Array,
  index: number,
  colorSpace: 'RGBA' | 'Gray',
  scaleFor: (points: number) => number,
): Promise<PDFiumPageRender & { pages: number }> {
  const document = await library.loadDocument(bytes);
  try {
    const pages = document.getPageCount();
    if (index >= pages) throw new Error(`It has no page ${index + 1}.`);
    const page = document.getPage(index);
    const { originalWidth: width, originalHeight: height } = page.getOriginalSize();
    const scale = Math.min(scaleFor(width), Math.sqrt(MAX_PIXELS / (width * height)));
    return { ...(await page.render({ scale, colorSpace, render: 'bitmap' })), pages };
  } finally {
    document.destroy();
  }
}

export async function drawPdfPage(bytes: Uint8Array, page: number, pixels: number): Promise<DrawnPage> {
  const { width, height, data, pages } = await render(bytes, page, 'RGBA', (points) => pixels / points);
  return { png: encode({ width, height, data }, { zlib: { level: 1 } }), pages };
}

/** As a grey picture, at the resolution that suits OCR. PGM is the pixels under a short header. */
export async function scanPdfPage(bytes: Uint8Array, page: number): Promise<Uint8Array> {
  const { width, height, data } = await render(
    bytes,
    page,
    'Gray',
    () => OCR_DOTS_PER_INCH / POINTS_PER_INCH,
  );
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), data]);
}
