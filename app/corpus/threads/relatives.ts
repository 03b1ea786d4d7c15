// Threads by subject, people and time, for the messages whose References lead nowhere.

import { resized } from '../columns.ts';
import { FLAGS, PREFIXED } from '../envelopes.ts';
import { groupByKey, NO_KEY, NO_ROW, RowsByKey } from '../keys.ts';
import { DAY, type Messages, REPLY_DAYS } from './messages.ts';

const SIBLING_DAYS = 3;
/** A bound on the work for one message: earlier ones of its subject. */
const MAX_CANDIDATES = 40;

export interface Relatives {
  /** An earlier message of its conversation, or `NO_ROW`. */
  relatives: Int32Array;
  /** Whether it answers that one, and not just the same message. */
  answers: Uint8Array;
}

/** Works on the messages of `topics` alone, and takes the rest from `earlier`. It passes over `hasParent`. */
export function findRelatives(
  messages: Messages,
  hasParent: Uint8Array,
  topics: Float64Array,
  earlier: Relatives = { relatives: new Int32Array(), answers: new Uint8Array() },
): Relatives {
  const { dates, flags } = messages.envelopes;
  const relatives = resized(earlier.relatives, dates.length, NO_ROW);
  const answers = resized(earlier.answers, dates.length);
  const wanted = new RowsByKey(topics);
  const keys = messages.envelopes.topics.map((topic, row) => {
    if (topic !== NO_KEY && wanted.first(topic) === NO_ROW) return NO_KEY;
    relatives[row] = NO_ROW;
    answers[row] = 0;
    return Number.isNaN(dates[row]) ? NO_KEY : topic;
  });
  const rankOf = (row: number): number => Number((flags[row] & PREFIXED) !== 0);
  for (const group of groupByKey(keys)) {
    // Within one instant a reply comes last, in whatever order they were imported.
    group.sort((a, b) => dates[a] - dates[b] || rankOf(a) - rankOf(b) || a - b);
    group.forEach((row, position) => {
      if (hasParent[row] || !mayAnswer(messages, row)) return;
      const parent = findLast(messages, group, position, isAnswer);
      answers[row] = Number(parent !== NO_ROW);
      relatives[row] = parent === NO_ROW ? findLast(messages, group, position, areSiblings) : parent;
    });
  }
  return { relatives, answers };
}

function findLast(
  messages: Messages,
  group: Int32Array,
  position: number,
  fits: (messages: Messages, row: number, earlier: number) => boolean,
): number {
  const { providerThreads } = messages.envelopes;
  const row = group[position];
  for (let at = position - 1; at >= Math.max(0, position - MAX_CANDIDATES); at--) {
    const other = group[at];
    if (messages.age(row, other) > REPLY_DAYS.specific * DAY) break;
    const [own, others] = [providerThreads[row], providerThreads[other]];
    if ((own === NO_KEY || others === NO_KEY || own === others) && fits(messages, row, other)) return other;
  }
  return NO_ROW;
}

function saysItAnswers({ envelopes }: Messages, row: number): boolean {
  return (envelopes.flags[row] & (PREFIXED | FLAGS.refers)) !== 0;
}

/** List archives strip "Re:", so there the subject alone cannot tell. */
function mayAnswer(messages: Messages, row: number): boolean {
  return (
    saysItAnswers(messages, row) || (messages.envelopes.lists[row] !== NO_KEY && messages.is(row, 'specific'))
  );
}

function isAnswer(messages: Messages, row: number, earlier: number): boolean {
  const { lists } = messages.envelopes;
  const [sender, earlierSender] = [messages.senders[row], messages.senders[earlier]];
  const isSpecific = messages.is(row, 'specific');
  const days = messages.age(row, earlier) / DAY;
  if (days > (isSpecific ? REPLY_DAYS.specific : REPLY_DAYS.vague)) return false;
  if (lists[row] !== NO_KEY && lists[row] === lists[earlier])
    return saysItAnswers(messages, row) || (sender !== earlierSender && days <= SIBLING_DAYS);
  // Someone who forwards a report every week is not forwarding their own last forward.
  if (messages.is(row, 'forward'))
    return (
      messages.takesPart(sender, earlier) && (sender !== earlierSender || !messages.is(earlier, 'forward'))
    );
  // Someone who writes twice to one conversation still writes to some of the same people.
  if (sender === earlierSender) return sender >= 0 && messages.sharedRecipients(row, earlier) > 0;
  return messages.takesPart(sender, earlier) && (messages.takesPart(earlierSender, row) || isSpecific);
}

/** Two answers to a message that the corpus lacks, as in a mailbox without its sent mail. */
function areSiblings(messages: Messages, row: number, earlier: number): boolean {
  const { senders } = messages;
  if (messages.age(row, earlier) > SIBLING_DAYS * DAY) return false;
  if (messages.is(row, 'forward') && senders[row] === senders[earlier]) return false;
  const shared = messages.sharedRecipients(row, earlier) + Number(messages.takesPart(senders[earlier], row));
  return shared >= (messages.is(row, 'specific') ? 1 : 2);
}
