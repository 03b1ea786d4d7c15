import { readSubject } from '../cleaning/subjects.ts';
import { type Envelopes, PREFIXED } from '../envelopes.ts';
import { NO_ROW, RowsByKey } from '../keys.ts';
import type { MessageTexts } from './messages.ts';

export interface Ancestry {
  /** The nearest of its References that the corpus has, or `NO_ROW`. */
  ancestors: Int32Array;
  /** Whether it goes on with that one's conversation. */
  continues: Uint8Array;
}

/** `earlier` holds for the rows that are not `changed`, and spares reading their titles. */
export function followReferences(
  envelopes: Envelopes,
  { titleOf }: MessageTexts,
  changed: Uint8Array,
  earlier?: Ancestry,
): Ancestry {
  const { topics, flags, references } = envelopes;
  const { offsets, values } = references;
  const ancestors = new Int32Array(topics.length).fill(NO_ROW);
  const continues = new Uint8Array(topics.length);
  if (values.length === 0) return { ancestors, continues };
  const rowOf = indexByMessageId(envelopes);
  const isContinued = (row: number, ancestor: number, isParent: boolean): boolean => {
    if (topics[row] === topics[ancestor] || (isParent && (flags[row] & PREFIXED) !== 0)) return true;
    if (earlier?.ancestors[row] === ancestor && !changed[row] && !changed[ancestor])
      return earlier.continues[row] === 1;
    return shareWords(titleOf(row), titleOf(ancestor));
  };
  for (let row = 0; row < topics.length; row++) {
    const last = offsets[row + 1] - 1;
    for (let at = last; at >= offsets[row]; at--) {
      const ancestor = rowOf(values[at]);
      if (ancestor === NO_ROW || ancestor === row) continue;
      ancestors[row] = ancestor;
      continues[row] = Number(isContinued(row, ancestor, at === last));
      break;
    }
  }
  return { ancestors, continues };
}

/** Leaves out an id that a faulty program gave to messages of different subjects. */
function indexByMessageId({ messageIds, topics }: Envelopes): (id: number) => number {
  const index = new RowsByKey(messageIds);
  const isFaulty = new Uint8Array(topics.length);
  index.firsts.forEach((first, row) => {
    if (first !== NO_ROW && topics[first] !== topics[row]) isFaulty[first] = 1;
  });
  return (id) => {
    const row = index.first(id);
    return row === NO_ROW || isFaulty[row] ? NO_ROW : row;
  };
}

/** People press Reply and type a new subject to start an unrelated conversation. */
function shareWords(title: string, earlierTitle: string): boolean {
  const [words, earlierWords] = [title, earlierTitle].map(
    (text) => new Set(readSubject(text).topic.match(/[\p{L}\p{N}]{4,}/gu)),
  );
  const shared = words.intersection(earlierWords).size;
  return shared > 0 && 2 * shared >= Math.min(words.size, earlierWords.size);
}
