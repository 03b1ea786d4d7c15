import type { PDFiumPageRender } from '@hyzyla/pdfium';
import { encode } from 'fast-png';
import type { DrawnPage } from '../../../protocol/file-pages.ts';
import { loadPdfium } from '../pdfium.ts';
import type { FilePage } from '../reading-calls.ts';
import { type GreyPage, MAX_PAGE_PIXELS } from './grey-page.ts';

const POINTS_PER_INCH = 72;
const OCR_DOTS_PER_INCH = 300;

async function render(
  { bytes, page: index }: FilePage,
  colorSpace: 'RGBA' | 'Gray',
  scaleFor: (points: number) => number,
): Promise<PDFiumPageRender & { pages: number }> {
  const { library } = await loadPdfium();
  const document = await library.loadDocument(bytes);
  try {
    const pages = document.getPageCount();
    if (index >= pages) throw new Error(`It has no page ${index + 1}.`);
    const page = document.getPage(index);
    const { originalWidth: width, originalHeight: height } = page.getOriginalSize();
    const scale = Math.min(scaleFor(width), Math.sqrt(MAX_PAGE_PIXELS / (width * height)));
    return { ...(await page.render({ scale, colorSpace, render: 'bitmap', renderFormFields: true })), pages };
  } finally {
    document.destroy();
  }
}

export async function drawPdfPage(file: FilePage, pixels: number): Promise<DrawnPage> {
  const { width, height, data, pages } = await render(file, 'RGBA', (points) => pixels / points);
  return { png: encode({ width, height, data }, { zlib: { level: 1 } }), pages };
}

export function scanPdfPage(file: FilePage): Promise<GreyPage> {
  return render(file, 'Gray', () => OCR_DOTS_PER_INCH / POINTS_PER_INCH);
}
