import type { PdfiumApi } from '../pdfium.ts';
import { stringAt, withMemory } from './pdf-memory.ts';

// prettier-ignore
const ACCENTS: Record<string, string> = {
  '`': '\u0300', '´': '\u0301', 'ˆ': '\u0302', '˜': '\u0303', '¯': '\u0304', '˘': '\u0306', '˙': '\u0307', '¨': '\u0308',
  '˚': '\u030a', '˝': '\u030b', 'ˇ': '\u030c', '¸': '\u0327', '˛': '\u0328',
};
const ACCENT = new RegExp(`([${Object.keys(ACCENTS).join('')}])(\\p{L}?)`, 'gu');

export function pageText(api: PdfiumApi, page: number): string {
  const characters = api._FPDFText_LoadPage(page);
  const count = Math.max(0, api._FPDFText_CountChars(characters));
  const drawn = withMemory(api, 4 * count + 2, (at) =>
    stringAt(api, at, 2 * api._FPDFText_GetText(characters, 0, count, at)),
  );
  const text = joinAccents(drawn, (index) => extentOf(api, characters, index));
  api._FPDFText_ClosePage(characters);
  // PDFium's mark for the hyphen of a word that is broken over two lines.
  return text.replaceAll('\ufffe', '');
}

/** Typesetters draw an accent apart from its letter, before or after it. Only its place tells which letter that is. */
function joinAccents(text: string, extent: (index: number) => [left: number, right: number]): string {
  return text.replace(ACCENT, (found, accent: string, next: string, index: number) => {
    const [left, right] = extent(index);
    const covers = (other: number): boolean => {
      const [start, end] = extent(other);
      return start < (left + right) / 2 && (left + right) / 2 < end;
    };
    if (/\p{L}/u.test(text.charAt(index - 1)) && covers(index - 1)) return ACCENTS[accent] + next;
    return next && covers(index + 1) ? next.replace('ı', 'i') + ACCENTS[accent] : found;
  });
}

function extentOf(api: PdfiumApi, characters: number, index: number): [number, number] {
  return withMemory(api, 32, (at) => {
    const character = api._FPDFText_GetCharIndexFromTextIndex(characters, index);
    if (!api._FPDFText_GetCharBox(characters, character, at, at + 8, at + 16, at + 24)) return [0, 0];
    const [left, right] = new Float64Array(api.HEAPU8.buffer, at, 2);
    return [left, right];
  });
}
