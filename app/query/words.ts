// What a word is, for the index, the query and the highlights alike.

/** Scripts that put no spaces between words, or glue endings on, are indexed one character at a time. */
const UNSPACED = String.raw`[[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ーｰ\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]&&[\p{L}\p{N}]]`;
/** With its marks, or with the rest of its syllable where Korean is stored decomposed. */
export const UNSPACED_WORD = String.raw`${UNSPACED}[\p{M}ﾞﾟ\u1160-\u11ff]*`;
/** ʼ is an apostrophe that Unicode counts as a letter. */
export const LETTER = String.raw`[[\p{L}\p{N}\p{Co}]--${UNSPACED}--[ʼ]]`;
/** Marks, soft hyphens and joiners, which belong to a word but never begin one. */
export const INSIDE_WORD = String.raw`[\p{M}\p{Join_Control}\u00ad\u2060\ufeff]`;

export const WORD = new RegExp(`${LETTER}[${LETTER}${INSIDE_WORD}]*|${UNSPACED_WORD}`, 'gv');

const BEYOND_ASCII = /\P{ASCII}/u;
/** Accents, the vowel points of Hebrew and Arabic, and what is not seen. Other marks tell words apart. */
const IGNORED = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670]|\u0640|\p{DI}/gu;
/** Letters that Unicode does not take apart. */
const PLAIN_LETTERS: Partial<Record<string, string>> = {
  ...{ ß: 'ss', æ: 'ae', œ: 'oe', þ: 'th', ð: 'd', đ: 'd', ħ: 'h' },
  ...{ ı: 'i', ł: 'l', ŀ: 'l', ø: 'o', ŧ: 't', ς: 'σ' },
};

function foldCharacter(character: string): string {
  const parts = character.normalize('NFKD').toLowerCase();
  // ½ comes apart into two words, and a word must stay one.
  const plain = /[^\p{L}\p{N}\p{M}]/u.test(parts) ? character.toLowerCase() : parts;
  return Array.from(plain.replace(IGNORED, ''), (letter) => PLAIN_LETTERS[letter] ?? letter).join('');
}

/** Without case, accents or ligatures: Łódź is `lodz`. The index holds words in this form. */
export function fold(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text.toLowerCase();
  return (
    text
      .replace(/\P{ASCII}/gu, foldCharacter)
      .toLowerCase()
      .normalize() || text
  );
}

export function wordsOf(text: string): string[] {
  return text.match(WORD)?.map(fold) ?? [];
}

/** The text for SQLite's `ascii` tokenizer, which then finds exactly `wordsOf(text)`. ASCII is left to it. */
export function toIndexedText(text: string): string {
  if (!BEYOND_ASCII.test(text)) return text;
  return text.replace(/(?<!\w)\w*[\x80-\uffff][\w\x80-\uffff]*/g, (run) => ` ${wordsOf(run).join(' ')} `);
}
