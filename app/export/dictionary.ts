/** What the American and British dictionaries say of a word in lower case. “bill” is both. */
export interface Spelling {
  isCommon(word: string): boolean;
  isProper(word: string): boolean;
}

/** Shorter entries are the symbols of elements, such as “In” and “As”. */
const PROPER_ENTRY = /^\p{Lu}\p{Ll}{2,}(?=\/|$)/gmu;

export async function loadSpelling(): Promise<Spelling> {
  const [{ default: nspell }, ...dictionaries] = await Promise.all([
    import('nspell'),
    import('dictionary-en'),
    import('dictionary-en-gb'),
  ]);
  const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);
  const checkers = dictionaries.map(({ default: { aff, dic } }) => nspell(decode(aff), decode(dic)));
  const entries = dictionaries.flatMap(({ default: { dic } }) => decode(dic).match(PROPER_ENTRY) ?? []);
  const proper = new Set(entries.map((entry) => entry.toLowerCase()));
  return {
    isCommon: (word) => checkers.some((checker) => checker.correct(word)),
    isProper: (word) => proper.has(word),
  };
}
