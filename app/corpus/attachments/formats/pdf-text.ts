import type { PdfiumApi } from '../pdfium.ts';
import { type Box, restoreSpaces } from './pdf-spaces.ts';
import { floatsOf, stringAt, withMemory } from './pdf-memory.ts';

// prettier-ignore
const ACCENTS: Record<string, string> = {
  '`': '\u0300', '´': '\u0301', 'ˆ': '\u0302', '˜': '\u0303', '¯': '\u0304', '˘': '\u0306', '˙': '\u0307', '¨': '\u0308',
  '˚': '\u030a', '˝': '\u030b', 'ˇ': '\u030c', '¸': '\u0327', '˛': '\u0328',
};
const ACCENT = new RegExp(`([${Object.keys(ACCENTS).join('')}])(\\p{L}?)`, 'gu');
/** As a share of the letter's width. Beyond it, the font has given the width of another letter. */
const WIDEST_HOOK = 0.35;

export function pageText(api: PdfiumApi, page: number): string {
  const characters = api._FPDFText_LoadPage(page);
  const count = Math.max(0, api._FPDFText_CountChars(characters));
  const drawn = withMemory(api, 4 * count + 2, (at) =>
    stringAt(api, at, 2 * api._FPDFText_GetText(characters, 0, count, at)),
  );
  const accented = joinAccents(drawn, (index) => extentOf(api, characters, index));
  const text = withMemory(api, 16, (at) =>
    restoreSpaces(accented, (place) => {
      // A letter has changed places with an accent that was drawn before it.
      const index = accented[place] !== drawn[place] && /\p{L}/u.test(accented[place]) ? place + 1 : place;
      const character =
        drawn.length === count ? index : api._FPDFText_GetCharIndexFromTextIndex(characters, index);
      const box = looseBoxOf(api, characters, character, at);
      // The hook of an f reaches over the gap after it. A second f may be part of a wider ligature.
      if (drawn[index] !== 'f' || drawn[index - 1] === 'f') return box;
      const hook = Math.max(0, box.right - endOfLetter(api, characters, character));
      return hook < WIDEST_HOOK * (box.right - box.left) ? { ...box, right: box.right - hook } : box;
    }),
  );
  api._FPDFText_ClosePage(characters);
  // PDFium's mark for the hyphen of a word that is broken over two lines.
  const joined = text.replaceAll('\ufffe', '');
  // Word on the Mac gives a space as all the characters that share its shape.
  return joined.replace(/\t?\r(?!\n)[ \xa0]*/g, ' ');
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

function looseBoxOf(api: PdfiumApi, characters: number, character: number, at: number): Box {
  if (!api._FPDFText_GetLooseCharBox(characters, character, at))
    return { left: NaN, right: NaN, top: NaN, bottom: NaN };
  const [floats, first] = [api.HEAPF32, at / 4];
  return { left: floats[first], top: floats[first + 1], right: floats[first + 2], bottom: floats[first + 3] };
}

/** By the width that its font states, or infinite where it states none. */
function endOfLetter(api: PdfiumApi, characters: number, character: number): number {
  const font = api._FPDFTextObj_GetFont(api._FPDFText_GetTextObject(characters, character));
  const [letter, size] = [
    api._FPDFText_GetUnicode(characters, character),
    api._FPDFText_GetFontSize(characters, character),
  ];
  const [width] = floatsOf(api, 1, (at) => api._FPDFFont_GetGlyphWidth(font, letter, size, at));
  const [scale] = floatsOf(api, 6, (at) => api._FPDFText_GetMatrix(characters, character, at));
  return withMemory(api, 16, (at) =>
    width * scale > 0 && api._FPDFText_GetCharOrigin(characters, character, at, at + 8)
      ? new Float64Array(api.HEAPU8.buffer, at, 1)[0] + width * scale
      : Infinity,
  );
}
