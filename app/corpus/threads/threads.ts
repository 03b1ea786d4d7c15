import type { MailDetails } from '../../protocol/records.ts';
import type { Subject } from '../cleaning/subjects.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Quotation, QuoteFinder } from './quotes.ts';

export interface Envelope extends Pick<MailDetails, 'messageId' | 'references' | 'providerThread'> {
  subject: Subject;
  /** NaN where unknown. */
  date: number;
  /** Person ids. The sender is -1 where unknown. */
  sender: number;
  recipients: number[];
  /** The list that it was posted to, or else empty. */
  list: string;
}

export interface Threads {
  /** For each message, the lowest index in its thread. */
  threads: Int32Array;
  /** The message that it answers or forwards, or `NO_PARENT`. */
  parents: Int32Array;
}

export const NO_PARENT = -1;

const DAY = 86_400_000;
/** Many conversations are called "Lunch" or "Question", so a short subject ties only close messages. */
const SPECIFIC_WORDS = 3;
const REPLY_DAYS = { specific: 30, vague: 7 };
const SIBLING_DAYS = 3;
/** Bounds on the work for one message: earlier ones of its subject, and recipients compared. */
const MAX_CANDIDATES = 40;
const MAX_RECIPIENTS = 200;
/** Anyone might have written fewer letters than these, under a subject or under none. */
const TELLING_LETTERS = { titled: 40, untitled: 200 };
/** A clock set to the wrong zone can date a forward before what it quotes. */
const CLOCK_ERROR = (14 * DAY) / 24;

/** By References and providers' ids, and for the messages that have none, by subject, people, time and quotes. */
export function findThreads(messages: Envelope[], textOf: (index: number) => string): Threads {
  const sets = new DisjointSets(messages.length);
  const parents = new Int32Array(messages.length).fill(NO_PARENT);
  const byId = indexByMessageId(messages);

  messages.forEach((message, index) => {
    const { references, providerThread, subject } = message;
    if (providerThread) sets.joinOn(`provider ${providerThread}`, index);
    const nearest = references.findLast((id) => (byId.get(id) ?? index) !== index);
    const ancestor = nearest === undefined ? undefined : byId.get(nearest);
    if (ancestor !== undefined && continues(message, messages[ancestor], nearest === references.at(-1))) {
      parents[index] = ancestor;
      sets.join(index, ancestor);
    } else if (references.length > 0) sets.joinOn(`lost ${references[0]} ${subject.topic}`, index);
  });

  for (const sameSubject of groupByTopic(messages)) {
    sameSubject.forEach((index, position) => {
      const message = messages[index];
      if (parents[index] !== NO_PARENT || !mayAnswer(message)) return;
      const earlier = sameSubject
        .slice(Math.max(0, position - MAX_CANDIDATES), position)
        .filter((other) => !providersDiffer(message, messages[other]));
      const parent = earlier.findLast((other) => answers(message, messages[other]));
      const relative = parent ?? earlier.findLast((other) => areSiblings(message, messages[other]));
      if (parent !== undefined) parents[index] = parent;
      if (relative !== undefined) sets.join(index, relative);
    });
  }

  // Gateways break long subjects with stray spaces.
  const alike = Map.groupBy(messages.keys(), (index) => messages[index].subject.topic.replaceAll(' ', ''));
  for (const sameSubject of alike.values()) {
    if (sameSubject.every((index) => sets.find(index) === sets.find(sameSubject[0]))) continue;
    const finder = new QuoteFinder(sameSubject, textOf);
    for (const index of sameSubject) {
      if (parents[index] !== NO_PARENT) continue;
      for (const quotations of finder.quotedBy(index)) {
        const parent = likeliestSource(messages, index, quotations);
        if (parent === undefined) continue;
        parents[index] = parent;
        sets.join(index, parent);
        break;
      }
    }
  }
  return { threads: sets.roots(), parents };
}

/** The one that is quoted at greatest length, and of those with the same text, the last before the message. */
function likeliestSource(messages: Envelope[], index: number, quotations: Quotation[]): number | undefined {
  const message = messages[index];
  const telling = message.subject.topic ? TELLING_LETTERS.titled : TELLING_LETTERS.untitled;
  const ageOf = ({ source }: Quotation): number => message.date - messages[source].date;
  const possible = quotations.filter((quotation) => {
    const age = ageOf(quotation);
    if (quotation.letters >= telling) return Number.isNaN(age) || age >= -CLOCK_ERROR;
    return age >= 0 && age <= REPLY_DAYS.vague * DAY && takesPart(message.sender, messages[quotation.source]);
  });
  return possible
    .sort(
      (a, b) =>
        b.letters - a.letters ||
        Number(ageOf(a) < 0) - Number(ageOf(b) < 0) ||
        Math.abs(ageOf(a)) - Math.abs(ageOf(b)),
    )
    .at(0)?.source;
}

/** Leaves out an id that a faulty program gave to messages of different subjects. */
function indexByMessageId(messages: Envelope[]): Map<string, number | undefined> {
  const byId = new Map<string, number | undefined>();
  messages.forEach(({ messageId, subject }, index) => {
    if (!messageId) return;
    const first = byId.get(messageId);
    if (!byId.has(messageId)) byId.set(messageId, index);
    else if (first !== undefined && messages[first].subject.topic !== subject.topic)
      byId.set(messageId, undefined);
  });
  return byId;
}

/** People press Reply and type a new subject to start an unrelated conversation. */
function continues({ subject }: Envelope, ancestor: Envelope, isParent: boolean): boolean {
  if (subject.topic === ancestor.subject.topic || (isParent && subject.relation !== 'new')) return true;
  const [words, earlierWords] = [subject, ancestor.subject].map(
    ({ topic }) => new Set(topic.match(/[\p{L}\p{N}]{4,}/gu)),
  );
  const shared = words.intersection(earlierWords).size;
  return shared > 0 && 2 * shared >= Math.min(words.size, earlierWords.size);
}

/** Each group is in order of time. Within one instant a reply comes last, in whatever order they were imported. */
function groupByTopic(messages: Envelope[]): number[][] {
  const rankOf = (index: number): number => Number(messages[index].subject.relation !== 'new');
  const usable = [...messages.keys()].filter(
    (index) => messages[index].subject.topic && !Number.isNaN(messages[index].date),
  );
  return [...Map.groupBy(usable, (index) => messages[index].subject.topic).values()].map((group) =>
    group.sort((a, b) => messages[a].date - messages[b].date || rankOf(a) - rankOf(b)),
  );
}

/** List archives strip "Re:", so there the subject alone cannot tell. */
function mayAnswer({ subject, references, list }: Envelope): boolean {
  return subject.relation !== 'new' || references.length > 0 || (list !== '' && isSpecific(subject));
}

function providersDiffer(a: Envelope, b: Envelope): boolean {
  return Boolean(a.providerThread && b.providerThread) && a.providerThread !== b.providerThread;
}

function isSpecific({ topic }: Subject): boolean {
  return topic.split(' ', SPECIFIC_WORDS).length === SPECIFIC_WORDS;
}

function takesPart(person: number, { sender, recipients }: Envelope): boolean {
  return person >= 0 && (person === sender || recipients.includes(person));
}

function answers(message: Envelope, earlier: Envelope): boolean {
  const { subject, sender, list, references } = message;
  const days = (message.date - earlier.date) / DAY;
  if (days > (isSpecific(subject) ? REPLY_DAYS.specific : REPLY_DAYS.vague)) return false;
  if (list !== '' && list === earlier.list) {
    return (
      subject.relation !== 'new' ||
      references.length > 0 ||
      (sender !== earlier.sender && days <= SIBLING_DAYS)
    );
  }
  // Someone who forwards a report every week is not forwarding their own last forward.
  if (subject.relation === 'forward') {
    return (
      takesPart(sender, earlier) && (sender !== earlier.sender || earlier.subject.relation !== 'forward')
    );
  }
  // Someone who writes twice to one conversation still writes to some of the same people.
  if (sender === earlier.sender) return sender >= 0 && sharedRecipients(message, earlier) > 0;
  return takesPart(sender, earlier) && (takesPart(earlier.sender, message) || isSpecific(subject));
}

/** Two answers to a message that the corpus lacks, as in a mailbox without its sent mail. */
function areSiblings(message: Envelope, earlier: Envelope): boolean {
  if (message.date - earlier.date > SIBLING_DAYS * DAY) return false;
  if (message.subject.relation === 'forward' && message.sender === earlier.sender) return false;
  const shared = sharedRecipients(message, earlier) + Number(takesPart(earlier.sender, message));
  return shared >= (isSpecific(message.subject) ? 1 : 2);
}

function sharedRecipients(a: Envelope, b: Envelope): number {
  const others = new Set(b.recipients.slice(0, MAX_RECIPIENTS));
  return a.recipients.slice(0, MAX_RECIPIENTS).filter((person) => others.has(person)).length;
}
