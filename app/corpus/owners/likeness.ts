// What two applicants' names alone say for their being one.

import anyAscii from 'any-ascii';
import { distance } from 'fastest-levenshtein';
import type { FirmName } from './firm-names.ts';
import { consonantsOf, soundOf, soundOfLetters } from './sound.ts';
import { FULL_WORDS } from './vocabulary.ts';

export interface ComparableName extends FirmName {
  /** The same whatever the order of the words. */
  bag: string;
  sounds: string[];
  /** Where the name is one short word, which may be initials. */
  acronym: string | undefined;
  /** Of all its words, then of all but an inner one. */
  initials: string[];
  /** It ends where databases cut names off. */
  isCut: boolean;
}

export interface Likeness {
  kind: 'same' | 'order' | 'cut' | 'slip' | 'sound' | 'initials' | 'words';
  weight: number;
  reason: string;
}

/** DOCDB keeps 30 characters of older names and 100 of newer ones, less a closing blank. */
const CUT_LENGTHS = [29, 30, 99, 100];

const HAN = /\p{sc=Han}/u;

const similarity = (a: string, b: string): number => 1 - distance(a, b) / Math.max(a.length, b.length);

export function toComparable(name: FirmName): ComparableName {
  const { written, words, plainWords } = name;
  const latin = words.map((word) => anyAscii(word).toLowerCase());
  const letters = latin.map((word) => word.charAt(0));
  const acronym = words.length === 1 && /^[a-z]{2,7}$/.test(words[0]) ? words[0] : undefined;
  // Databases put "university" first, and Chinese runs the other words together.
  const others = latin.filter((word) => word !== 'university');
  return {
    ...name,
    bag: latin.toSorted().join(' '),
    sounds: [
      ...new Set([
        soundOf(words),
        soundOf(plainWords),
        ...(others.length < latin.length ? [soundOf([...others, 'university'])] : []),
        ...(acronym && acronym.length <= 4 ? [soundOfLetters(acronym)] : []),
      ]),
    ],
    acronym,
    initials: [letters, ...letters.slice(1, -1).map((_, at) => letters.toSpliced(at + 1, 1))]
      .map((some) => some.join(''))
      .filter(({ length }) => length >= 2),
    isCut: CUT_LENGTHS.includes(written.length),
  };
}

export function isCutFrom(short: ComparableName, long: ComparableName): boolean {
  if (!short.isCut || short.key === long.key || short.plainWords.length < 2) return false;
  const start = short.plainWords.join('');
  return long.written.length > short.written.length
    ? long.plainWords.join('').startsWith(start) || long.key.startsWith(short.key)
    : false;
}

/** Pinyin tells names apart by their vowels, and a short name has too few consonants to go by. */
function soundsAlike(a: ComparableName, b: ComparableName): boolean {
  const isChinese = HAN.test(a.key + b.key);
  const agree = (first: string, second: string): boolean => {
    if (first === second) return first.length >= 4;
    const consonants = consonantsOf(first);
    if (isChinese || consonants.length < 3 || consonants !== consonantsOf(second)) return false;
    return similarity(first, second) >= 0.7;
  };
  return a.sounds.some((first) => b.sounds.some((second) => agree(first, second)));
}

/** A slip in a long word is a misprint; in a short one it is as likely another name. */
function slipWeight(a: ComparableName, b: ComparableName): number {
  if (similarity(a.plainWords.join(''), b.plainWords.join('')) < 0.88) return 0;
  const differing = [a.words, b.words].flatMap((words, side) =>
    words.filter((word) => ![b, a][side].words.includes(word)),
  );
  return distance(a.key, b.key) === 1 && differing.every(({ length }) => length >= 9) ? 3 : 2;
}

function sharesMostWords(a: ComparableName, b: ComparableName): boolean {
  const [first, second] = [new Set(a.words), new Set(b.words)];
  const shared = [...first.intersection(second)];
  const ownWords = (words: Iterable<string>): number =>
    [...words].filter((word) => !FULL_WORDS.has(word)).length;
  return (
    ownWords(shared) > 0 &&
    ownWords(shared) >= 0.75 * Math.min(ownWords(first), ownWords(second)) &&
    shared.length >= 0.5 * Math.max(first.size, second.size)
  );
}

/** Every way in which the two are alike. */
export function compareNames(a: ComparableName, b: ComparableName): Likeness[] {
  const found: Likeness[] = [];
  const note = (kind: Likeness['kind'], weight: number, reason: string): void => {
    if (weight > 0) found.push({ kind, weight, reason });
  };
  if (a.words.length === 0 || b.words.length === 0) return found;
  if (a.key === b.key) note('same', 4, 'The names are the same, legal forms aside.');
  else if (a.bag === b.bag) note('order', 4, 'The names have the same words.');
  note('slip', slipWeight(a, b), 'The names differ in a few letters.');
  if (soundsAlike(a, b)) note('sound', 1.5, `“${a.written}” sounds like “${b.written}”.`);
  if (sharesMostWords(a, b)) note('words', 1, 'The names share most of their words.');
  for (const [short, long] of [
    [a, b],
    [b, a],
  ]) {
    if (isCutFrom(short, long))
      note('cut', 3.5, `“${short.written}” looks like “${long.written}”, cut short.`);
    if (short.initials[0] === long.words.at(-1) && long.words.slice(0, -1).join('') === short.key)
      note('initials', 4, `“${long.written}” is the other name with its initials.`);
    const { acronym = '' } = short;
    if (long.initials.includes(acronym))
      note(
        'initials',
        acronym.length > 3 && acronym === long.initials[0] ? 3 : Math.min(2, acronym.length - 1),
        `${acronym.toUpperCase()} fits the initials of “${long.written}”.`,
      );
  }
  return found;
}
