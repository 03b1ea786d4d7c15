import { formatCount } from '../../wording/format.ts';
import { formalNames } from './nicknames.ts';
import type { Name, Resemblance, SpellingReading } from './resemblances.ts';

/** What the documents say about one person. Sets of documents and people hold ids. */
export interface Activity {
  /** Those that name few people. */
  documents: Set<number>;
  sent: Set<number>;
  /** Whom they write to, hear from or invent with, on those documents. */
  contacts: Set<number>;
  /** The custodians in whose mailboxes most of what they sent lies. */
  mailboxes: Set<string>;
  first: number | null;
  last: number | null;
}

export interface Profile extends Activity {
  /** The most used first. */
  readings: SpellingReading[];
}

/** A negative weight speaks against a merge. */
export interface Evidence {
  weight: number;
  reason: string;
}

const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;

function valuesOf(
  { readings }: Profile,
  value: (reading: SpellingReading) => string | undefined,
): Set<string> {
  return new Set(readings.map((reading) => value(reading) ?? '').filter(Boolean));
}

/** Whether all the words of the shorter name are in the longer, in one form or another. */
function areAlike(one: Name, other: Name): boolean {
  const [shorter, longer] = [one, other].map(({ key }) => key.split(' ')).sort((a, b) => a.length - b.length);
  const forms = new Set(longer.flatMap(formalNames));
  return shorter.every((word) => formalNames(word).some((form) => forms.has(form)));
}

function* compareNames(a: Profile, b: Profile): Generator<Evidence> {
  // Others' address books put stray names on an address.
  const [one, other] = [a, b].map(({ readings }) => readings.find(({ name }) => name)?.name);
  if (one && other && !areAlike(one, other))
    yield { weight: -2.5, reason: 'The names that they mostly go by differ.' };
  const [ours, theirs] = [a, b].map((side) => valuesOf(side, ({ name }) => name?.marks));
  if (ours.size === 0 || theirs.size === 0) return;
  yield ours.isDisjointFrom(theirs)
    ? { weight: -4, reason: 'Their middle initials, or Jr and Sr, differ.' }
    : { weight: 1, reason: 'Their middle initials agree.' };
}

function* compareAddresses(a: Profile, b: Profile): Generator<Evidence> {
  const both = (value: (reading: SpellingReading) => string | undefined): Set<string> =>
    valuesOf(a, value).intersection(valuesOf(b, value));
  const organisation = [...both(({ address }) => address?.organisation)].at(0);
  const sameUser = both(({ address }) => address?.plainUser).size > 0;
  if (organisation === undefined) {
    if (sameUser) yield { weight: 1, reason: 'Their addresses are the same before the @.' };
    if ([a, b].every((side) => valuesOf(side, ({ address }) => address?.organisation).size > 0))
      yield { weight: -1, reason: 'Their addresses are at different organisations.' };
    return;
  }
  yield { weight: 2, reason: `Both have an address at ${organisation}.` };
  if (!sameUser && both(({ address }) => address?.plainUser.replace(/\d{1,2}$/, '')).size > 0)
    yield { weight: -3, reason: 'Their addresses differ by a number, as those of namesakes do.' };
}

function* compareDocuments(a: Profile, b: Profile, nameOf: (person: number) => string): Generator<Evidence> {
  const together = a.documents.intersection(b.documents);
  const exchanged = [...together].filter((id) => a.sent.has(id) !== b.sent.has(id));
  const fromA = exchanged.filter((id) => a.sent.has(id)).length;
  // People do send things to their own other address, and others write to both.
  if (exchanged.length > 0)
    yield fromA > 0 && fromA < exchanged.length
      ? { weight: -3, reason: `They write to each other, in ${formatCount(exchanged.length, 'message')}.` }
      : { weight: -1, reason: `One writes to the other, in ${formatCount(exchanged.length, 'message')}.` };
  if (together.size > exchanged.length)
    yield {
      weight: -1.5,
      reason: `They are named side by side on ${formatCount(together.size - exchanged.length, 'document')}.`,
    };

  const shared = a.contacts.intersection(b.contacts);
  const fewer = Math.min(a.contacts.size, b.contacts.size);
  if (shared.size > 0) {
    const examples = [...shared].slice(0, 2).map(nameOf).join(' and ');
    yield {
      weight: Math.min(2, Math.log2(1 + shared.size)) * (0.5 + shared.size / fewer),
      reason: `They share ${formatCount(shared.size, 'contact')}${shared.size > 2 ? ', such as' : ':'} ${examples}.`,
    };
  } else if (fewer >= 3) yield { weight: -1.5, reason: 'They have no contact in common.' };

  const mailbox = [...a.mailboxes.intersection(b.mailboxes)].at(0);
  if (mailbox !== undefined)
    yield { weight: 0.5, reason: `Most of what each sent is in the mailbox of ${mailbox}.` };
}

function* compareTimes(a: Profile, b: Profile): Generator<Evidence> {
  if (a.first === null || a.last === null || b.first === null || b.last === null) return;
  const gap = Math.max(a.first, b.first) - Math.min(a.last, b.last);
  if (gap > 10 * YEAR_MS) yield { weight: -1, reason: 'More than ten years lie between them.' };
  else if (gap > 0 && gap < YEAR_MS && a.sent.size > 1 && b.sent.size > 1)
    yield {
      weight: 1,
      reason: `One appears ${formatCount(Math.ceil(gap / DAY_MS), 'day')} after the other ends.`,
    };
}

/** All that speaks for and against two people being one. The weights rank offers, and are no probabilities. */
export function weighMerge(
  { weight, reason, doubt }: Resemblance,
  [a, b]: Profile[],
  nameOf: (person: number) => string,
): Evidence[] {
  return [
    { weight, reason },
    ...(doubt === undefined ? [] : [{ weight: -2.5, reason: doubt }]),
    ...compareNames(a, b),
    ...compareAddresses(a, b),
    ...compareDocuments(a, b, nameOf),
    ...compareTimes(a, b),
  ];
}
