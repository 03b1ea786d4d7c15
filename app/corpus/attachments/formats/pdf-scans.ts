import type { PdfiumApi } from '../pdfium.ts';
import { floatsOf } from './pdf-memory.ts';

const OBJECT = { path: 2, image: 3, form: 5 };
/** The share of a page that pictures cover. A logo covers less than either. */
const LEAST_COVER = { withoutText: 0.05, withStamp: 0.25 };
/** Some printer drivers draw every letter as a shape. */
const FEWEST_OUTLINES = 200;
/** A stamped number, a fax's header or a court's filing line is shorter than this. */
const FEWEST_CHARACTERS = 200;

/** Whether the text could be no more than a stamp on a picture. */
function isScant(text: string): boolean {
  return text.length < 20 * FEWEST_CHARACTERS && text.replace(/\s/g, '').length < FEWEST_CHARACTERS;
}

/** Whether a page shows what only OCR can read. */
export function isScan(api: PdfiumApi, page: number, text: string): boolean {
  if (!isScant(text)) return false;
  let area = 0;
  let outlines = 0;
  const visit = (object: number, outerScale: number): void => {
    const type = api._FPDFPageObj_GetType(object);
    if (type === OBJECT.path) outlines++;
    if (type !== OBJECT.image && type !== OBJECT.form) return;
    const [a, b, c, d] = floatsOf(api, 6, (at) => api._FPDFPageObj_GetMatrix(object, at));
    const scale = outerScale * Math.abs(a * d - b * c);
    if (type === OBJECT.image) area += scale;
    for (let index = api._FPDFFormObj_CountObjects(object) - 1; index >= 0; index--)
      visit(api._FPDFFormObj_GetObject(object, index), scale);
  };
  for (let index = api._FPDFPage_CountObjects(page) - 1; index >= 0; index--)
    visit(api._FPDFPage_GetObject(page, index), 1);
  const cover = area / (api._FPDF_GetPageWidth(page) * api._FPDF_GetPageHeight(page));
  return outlines >= FEWEST_OUTLINES || cover >= LEAST_COVER[text.trim() ? 'withStamp' : 'withoutText'];
}

/** A font that does not say what its shapes mean gives their numbers, many of which are no characters. */
export function isGarbled(text: string): boolean {
  // eslint-disable-next-line no-control-regex -- they are what is counted
  const strays = text.match(/[\0-\x08\x0e-\x1f\ue000-\uf8ff\ufffd]/g)?.length ?? 0;
  return strays >= 20 && strays > text.length / 5 && !/(?:\b[a-z]{3,} ){3}/.test(text);
}
