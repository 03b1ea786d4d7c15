import type { PersonKind } from '../../protocol/people.ts';
import type { Subject } from '../cleaning/subjects.ts';
import { type Address, looksLikeList, looksLikeRobot, nameInAddress, readAddress } from './addresses.ts';
import { type FullName, organisationKey, readFullName, wordsOfName } from './names.ts';
import { isRecipient, type Participation, ROLES, type Spelling } from './participation.ts';

/** What a message says about its sender, besides their name. */
export interface Posting {
  subject: Subject;
  /** The list that it was posted to, or else empty. */
  list: string;
  automatic: boolean;
  isReply: boolean;
}

/** A spelling, with how it is used. */
export interface Usage extends Spelling {
  documents: number;
  sent: number;
  received: number;
  /** Of the messages that it sent. */
  replies: number;
  automatic: number;
  applied: number;
}

/** The spellings that are surely one party: those of one mailbox or, where there is no address, of one name. */
export interface Account {
  spellings: Usage[];
  address: Address | undefined;
  name: FullName | undefined;
  kind: PersonKind;
}

/** An address under which this many unrelated names write belongs to none of them. */
const SHARED_FROM = 3;
/** Whoever sent this many messages, and never answered or got one, is a program. */
const BROADCASTS = 20;

/** `postings` has an entry for each document that is mail. */
export function findAccounts(
  spellings: Spelling[],
  participation: Participation,
  postings: (Posting | undefined)[],
): Account[] {
  const lists = new Set(postings.map((posting) => posting?.list));
  const used = countUsage(spellings, participation, postings);
  const named = Map.groupBy(
    used.filter(({ address }) => address === ''),
    nameOnlyKey,
  );
  const addressed = Map.groupBy(
    used.filter(({ address }) => address !== ''),
    ({ address }) => readAddress(address).mailbox,
  );
  return [
    ...[...named.values()].map(nameOnlyAccount),
    ...[...addressed.values()].flatMap((group) => mailboxAccounts(group, lists)),
  ];
}

function countUsage(
  spellings: Spelling[],
  { offsets, parties, roles }: Participation,
  postings: (Posting | undefined)[],
): Usage[] {
  const usages: Usage[] = [];
  for (const { id, address, name } of spellings) {
    usages[id] = {
      id,
      address,
      name,
      documents: 0,
      sent: 0,
      received: 0,
      replies: 0,
      automatic: 0,
      applied: 0,
    };
  }
  postings.forEach((posting, row) => {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      const [usage, role] = [usages[parties[at]], ROLES[roles[at]]];
      usage.documents++;
      if (role === 'applicant') usage.applied++;
      if (isRecipient(role)) usage.received++;
      if (role !== 'from') continue;
      usage.sent++;
      if (posting?.isReply) usage.replies++;
      // Lists mark everything that they pass on as bulk.
      if (posting?.automatic && !posting.list) usage.automatic++;
    }
  });
  return spellings.map(({ id }) => usages[id]);
}

function total(usages: Usage[], field: Exclude<keyof Usage, keyof Spelling>): number {
  return usages.reduce((sum, usage) => sum + usage[field], 0);
}

function nameOnlyKey({ id, name, documents, applied }: Usage): string {
  if (applied > 0 && applied === documents) return `organisation ${organisationKey(name) || id}`;
  const full = readFullName(name);
  if (full) return `person ${full.key}, ${full.marks}`;
  // "J. Smith" and "SMITH J" are as sure as one spelling is; "John" and "john" are not even that.
  const words = wordsOfName(name);
  return words.length > 1 ? `initials ${words.sort().join(' ')}` : `alone ${id}`;
}

function nameOnlyAccount(spellings: Usage[]): Account {
  const kind = total(spellings, 'applied') === total(spellings, 'documents') ? 'organisation' : 'person';
  return { spellings, address: undefined, name: readFullName(spellings[0].name), kind };
}

function mailboxAccounts(spellings: Usage[], lists: Set<string | undefined>): Account[] {
  const address = readAddress(spellings[0].address);
  const kind = kindOf(spellings, address, lists);
  if (countUnrelatedSenders(spellings) < (kind === 'person' ? SHARED_FROM : 2)) {
    return [
      { spellings, address, name: kind === 'person' ? fullNameOf(spellings, address) : undefined, kind },
    ];
  }
  // Each name behind a shared address stays apart. A list that rewrites From passes on people's own words.
  const byName = Map.groupBy(spellings, ({ name, sent }) =>
    sent > 0 ? wordsOfName(name).sort().join(' ') : '',
  );
  return [...byName].map(([name, group]) => ({
    spellings: group,
    address,
    name: undefined,
    kind: kind !== 'list' ? 'robot' : name === '' ? 'list' : 'person',
  }));
}

function kindOf(spellings: Usage[], address: Address, lists: Set<string | undefined>): PersonKind {
  // The List-Id of users@example.org is users.example.org, on that host or one like it.
  if (lists.has(address.mailbox.replace('@', '.'))) return 'list';
  const [sent, replies] = [total(spellings, 'sent'), total(spellings, 'replies')];
  const converses = replies > sent / 4;
  if (looksLikeRobot(address) && !(converses && hasOneFullName(spellings))) return 'robot';
  if (looksLikeList(address) && !(converses && hasOneFullName(spellings)))
    return sent > total(spellings, 'received') ? 'robot' : 'list';
  const onlyAutomatic =
    sent > 1 && total(spellings, 'automatic') === sent && total(spellings, 'received') < sent / 2;
  return onlyAutomatic || (sent >= BROADCASTS && replies === 0 && total(spellings, 'received') === 0)
    ? 'robot'
    : 'person';
}

function hasOneFullName(spellings: Usage[]): boolean {
  return countUnrelatedSenders(spellings) === 1 && spellings.some(({ name }) => readFullName(name));
}

/** Names are related where they share their surname or their first name, as after a marriage. */
function countUnrelatedSenders(spellings: Usage[]): number {
  const seen: Set<string>[] = [];
  for (const { name, sent } of spellings) {
    const words = new Set(sent > 0 ? wordsOfName(name).filter((word) => word.length > 1) : []);
    if (words.size > 0 && seen.every((other) => other.isDisjointFrom(words))) seen.push(words);
    if (seen.length === SHARED_FROM) break;
  }
  return seen.length;
}

/** What its owner calls themselves counts before what others call them, and that before what the address spells. */
function fullNameOf(spellings: Usage[], address: Address): FullName | undefined {
  for (const { name } of spellings.toSorted((a, b) => b.sent - a.sent || b.documents - a.documents)) {
    const full = readFullName(name);
    if (full) return full;
  }
  return readFullName(nameInAddress(address));
}
