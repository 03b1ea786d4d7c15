/** Scripts that put no spaces between words, or glue endings on, are indexed one character at a time. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`;
const UNSPACED_CHARACTER = new RegExp(`[${UNSPACED}]`, 'gu');
const BEYOND_ALPHABETS = /[\u0e00-\uffff]/;

/** The same words as the index's tokenizer finds after `spaceOut`. */
export const WORD = new RegExp(String.raw`[${UNSPACED}]|[[\p{L}\p{N}\p{M}\p{Co}]--[${UNSPACED}]]+`, 'gv');

export function spaceOut(text: string): string {
  return BEYOND_ALPHABETS.test(text) ? text.replace(UNSPACED_CHARACTER, ' $& ') : text;
}

export function fold(word: string): string {
  return word
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .toLowerCase();
}
