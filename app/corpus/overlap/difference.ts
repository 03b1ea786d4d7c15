import { diffArrays } from 'diff';
import { SkeinError } from '../../protocol/errors.ts';
import { MOST_CHANGED_WORDS } from '../../protocol/limits.ts';
import type { DifferencePart } from '../../protocol/overlap.ts';
import { formatCount } from '../../wording/format.ts';
import { UNSPACED } from './passages.ts';

const WORD = new RegExp(String.raw`([${UNSPACED}]|[\S--[${UNSPACED}]]+)\s*`, 'gv');

/** Each with the space after it. Quote marks are left out. */
function wordsIn(text: string): { word: string; written: string }[] {
  const unquoted = text.replace(/^(?:[ \t]*>(?![\d=]))+/gm, '');
  return [...`${unquoted}\n`.matchAll(WORD)].map(([written, word]) => ({ word: word.normalize(), written }));
}

/** What turns one text into another, word by word. Wrapping is no difference. */
export function findDifference(before: string, after: string): DifferencePart[] {
  const changes = diffArrays(wordsIn(before), wordsIn(after), {
    comparator: (one, other) => one.word === other.word,
    maxEditLength: MOST_CHANGED_WORDS,
  });
  if (!changes)
    throw new SkeinError(
      'input',
      `The two differ in more than ${formatCount(MOST_CHANGED_WORDS, 'word')}, which is too many to show.`,
    );
  return changes.map(({ added, removed, value }) => ({
    change: added ? 'added' : removed ? 'removed' : 'same',
    text: value.map(({ written }) => written).join(''),
    words: value.length,
  }));
}
