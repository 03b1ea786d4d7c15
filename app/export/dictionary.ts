/** What an English dictionary says of a word in lower case. “bill” is both. */
export interface Spelling {
  isCommon(word: string): boolean;
  isProper(word: string): boolean;
}

/** Shorter entries are the symbols of elements, such as “In” and “As”. */
const PROPER_ENTRY = /^\p{Lu}\p{Ll}{2,}(?=\/|$)/gmu;

export async function loadSpelling(): Promise<Spelling> {
  const [{ default: dictionary }, { default: nspell }] = await Promise.all([
    import('dictionary-en'),
    import('nspell'),
  ]);
  const [affixes, entries] = [dictionary.aff, dictionary.dic].map((bytes) => new TextDecoder().decode(bytes));
  const checker = nspell(affixes, entries);
  const proper = new Set(entries.match(PROPER_ENTRY)?.map((entry) => entry.toLowerCase()));
  return { isCommon: (word) => checker.correct(word), isProper: (word) => proper.has(word) };
}
