import type { Spelling } from './dictionary.ts';

/** Whether a word, as it is written, is safe to print. `opens` where a capital would be due to its place alone. */
export type IsOrdinary = (written: string, opens: boolean) => boolean;

export interface KnownNames {
  /** Every word of a name or of an address, in lower case. */
  all: Set<string>;
  given: Set<string>;
}

interface Usage {
  /** In how many texts it stands in lower case. */
  common: number;
  /** In how many it stands as a name would. */
  proper: number;
  /** In how many it follows a title or a given name. */
  surname: number;
}

const UNUSED: Usage = { common: 0, proper: 0, surname: 0 };
/** Only words between spaces, since an address or a path spells every name in lower case. */
const RUNNING_WORD = /(?<![^\s("“])(\p{L}[\p{L}\p{M}]*)(?:['’]s)?(?=[,.;:!?)"”]*(?:\s|$))/gu;
export const TITLES = new Set('mr mrs ms miss dr prof sir sen rep gov herr frau mme'.split(' '));
/** A word that can be a name passes in lower case if the corpus writes it so this many times as often. */
const CLEAR_LEAD = 3;
/** The texts that must have a word in lower case for it to pass without the dictionary. */
const LEAST_TEXTS = 5;

const isCapitalised = (word: string): boolean => /^\p{Lu}\p{M}*\p{Ll}/u.test(word);

function countUsage(texts: Iterable<string>, names: KnownNames, spelling: Spelling): Map<string, Usage> {
  const usage = new Map<string, Usage>();
  const mayBeName = (word: string): boolean => spelling.isProper(word) || !spelling.isCommon(word);
  for (const text of texts) {
    const found = { common: new Set<string>(), proper: new Set<string>(), surname: new Set<string>() };
    const words = [...text.matchAll(RUNNING_WORD)];
    words.forEach(({ 0: whole, 1: written, index }, at) => {
      const word = written.toLowerCase();
      if (/^\p{Ll}/u.test(written)) found.common.add(word);
      if (!isCapitalised(written)) return;
      const [before, after] = [at > 0 ? words[at - 1] : undefined, words.at(at + 1)];
      const gap = before && text.slice(before.index + before[0].length, index);
      const previous = before?.[1] ?? '';
      const next = after?.index === index + whole.length + 1 && isCapitalised(after[1]) && after[1];
      const isTitled = TITLES.has(previous.toLowerCase()) && (gap === ' ' || gap === '. ');
      const followsCapital = gap === ' ' && isCapitalised(previous);
      if (isTitled || (followsCapital && names.given.has(previous.toLowerCase()))) {
        found.surname.add(word);
        found.proper.add(word);
      }
      // A capital among other capitalised words, as in “Power Exchange”, is a heading's and says nothing.
      else if (next ? mayBeName(next.toLowerCase()) : gap === ' ' && !followsCapital) found.proper.add(word);
    });
    for (const kind of ['common', 'proper', 'surname'] as const) {
      for (const word of found[kind]) {
        const counts = usage.get(word) ?? { ...UNUSED };
        counts[kind]++;
        usage.set(word, counts);
      }
    }
  }
  return usage;
}

/** No list holds everyone who may be mentioned, so a word passes only where there is evidence that it is no name. */
export function findOrdinaryWords(
  texts: Iterable<string>,
  names: KnownNames,
  spelling: Spelling,
): IsOrdinary {
  const usage = countUsage(texts, names, spelling);
  return (written, opens) => {
    const word = written.toLowerCase();
    const { common, proper, surname } = usage.get(word) ?? UNUSED;
    const leads = common > CLEAR_LEAD * proper;
    if (!spelling.isCommon(word))
      return leads && common >= LEAST_TEXTS && !names.all.has(word) && !spelling.isProper(word);
    if (written === word) {
      if (names.given.has(word)) return leads;
      if (names.all.has(word) || surname > 0) return common > proper;
      return !spelling.isProper(word) || common >= proper;
    }
    if (spelling.isProper(word) || names.given.has(word)) return false;
    // A few capitals may be initials.
    if (names.all.has(word) || /^\p{Lu}{2,3}$/u.test(written)) return leads && common >= LEAST_TEXTS;
    return common > surname || (opens && proper === 0);
  };
}
