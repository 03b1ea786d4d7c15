/** Those that the name does not already show. */
export function keywordsBeyond<Word extends string>(name: string, keywords: Word[]): Word[] {
  const singular = (word: string): string => word.toLowerCase().replace(/s$/, '');
  const shown = new Set(name.split(/[\s,-]+/).map(singular));
  return keywords.filter((word) => !shown.has(singular(word)));
}
