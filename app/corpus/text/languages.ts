import { createRequire } from 'node:module';
import { stem } from 'multilingual-stemmer';
import { ENGLISH_STOP_WORDS } from './stop-words.ts';

/** Those with both a Snowball stemmer and a list of stop words. */
// prettier-ignore
const STEMMED = [
  'en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'no', 'fi', 'pl', 'cs', 'hu', 'ro', 'tr', 'ca', 'id', 'lt', 'et',
  'ru', 'el', 'ar', 'fa', 'hi', 'hy',
] as const;
const UNSTEMMED = ['uk', 'bg', 'hr', 'sk', 'sl', 'lv', 'vi'] as const;
/** No other language shares these scripts' words, so they are stop words in any document. */
const OWN_SCRIPT = ['zh', 'ja', 'ko', 'th', 'he', 'bn'] as const;

export type Language = (typeof STEMMED)[number] | (typeof UNSTEMMED)[number];

/** English comes first, and wins ties. */
export const LANGUAGES: readonly Language[] = [...STEMMED, ...UNSTEMMED];

const LISTS = createRequire(import.meta.url)('stopwords-iso') as Record<string, string[]>;
const NONE: readonly number[] = [];
const HIRAGANA = /^\p{sc=Hira}+$/u;

const universal = new Set([
  ...ENGLISH_STOP_WORDS,
  ...OWN_SCRIPT.flatMap((language) => LISTS[language].map(foldCase)).filter((word) =>
    /\P{ASCII}/u.test(word),
  ),
]);

const languagesByWord = new Map<string, number[]>();
LANGUAGES.forEach((language, index) => {
  for (const word of new Set(language === 'en' ? ENGLISH_STOP_WORDS : LISTS[language].map(foldCase))) {
    languagesByWord.set(word, [...(languagesByWord.get(word) ?? []), index]);
  }
});

export function foldCase(spelling: string): string {
  return spelling.normalize('NFKC').toLowerCase();
}

/** The positions in `LANGUAGES` of those in which this is a stop word. */
export function stoppedIn(word: string): readonly number[] {
  return languagesByWord.get(word) ?? NONE;
}

/** English turns up in mail of every language, and a Japanese word without kanji or katakana is grammar. */
export function isAlwaysStopped(word: string): boolean {
  return universal.has(word) || HIRAGANA.test(word);
}

export function stemIn(language: Language, word: string): string {
  const stemmed = STEMMED.find((candidate) => candidate === language);
  return (stemmed && stem(stemmed, word)) || word;
}
