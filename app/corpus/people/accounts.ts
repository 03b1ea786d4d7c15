import type { PersonKind } from '../../protocol/people.ts';
import { type Envelopes, FLAGS, PREFIXED } from '../envelopes.ts';
import { keyOf, NO_KEY } from '../keys.ts';
import { groupByFirm, readFirmName } from '../owners/firm-names.ts';
import { type Address, looksLikeList, looksLikeRobot, nameInAddress, readAddress } from './addresses.ts';
import { type FullName, readFullName, wordsOfName } from './names.ts';
import { FROM, isRecipientCode, ROLES, type Spelling } from './participation.ts';

/** A spelling, with how it is used. */
export interface Usage extends Spelling {
  documents: number;
  sent: number;
  received: number;
  /** Of the messages that it sent. */
  replies: number;
  posted: number;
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
/** Whoever sends this many messages for each one that they answer or get is a program. */
const BROADCASTS = 20;

const APPLICANT = ROLES.indexOf('applicant');

/** `spellings` ascend by id, and `lists` has the keys of all lists. */
export function findAccounts(spellings: Spelling[], envelopes: Envelopes, lists: Set<number>): Account[] {
  const used = countUsage(spellings, envelopes);
  const { applicants = [], others = [] } = Object.groupBy(
    used.filter(({ address }) => address === ''),
    ({ applied, documents }) => (applied === documents ? 'applicants' : 'others'),
  );
  const named = [
    ...groupByFirm(applicants, ({ name }) => name),
    ...Map.groupBy(others, nameOnlyKey).values(),
  ];
  const addressed = Map.groupBy(
    used.filter(({ address }) => address !== ''),
    ({ address }) => readAddress(address).mailbox,
  );
  return [
    ...named.map(nameOnlyAccount),
    ...[...addressed.values()].flatMap((group) => mailboxAccounts(group, lists)),
  ];
}

function countUsage(spellings: Spelling[], envelopes: Envelopes): Usage[] {
  const { offsets, parties, roles } = envelopes.participation;
  const usages = spellings.map(({ id, address, name }) => ({
    id,
    address,
    name,
    documents: 0,
    sent: 0,
    received: 0,
    replies: 0,
    posted: 0,
    automatic: 0,
    applied: 0,
  }));
  const places = new Int32Array((spellings.at(-1)?.id ?? -1) + 1).fill(-1);
  spellings.forEach(({ id }, place) => (places[id] = place));
  for (let row = 0; row < offsets.length - 1; row++) {
    for (let at = offsets[row]; at < offsets[row + 1]; at++) {
      if (parties[at] >= places.length || places[parties[at]] < 0) continue;
      const usage = usages[places[parties[at]]];
      usage.documents++;
      if (roles[at] === APPLICANT) usage.applied++;
      else if (roles[at] === FROM) countSent(usage, envelopes, row);
      else if (isRecipientCode(roles[at])) usage.received++;
    }
  }
  return usages;
}

function countSent(usage: Usage, { flags, lists }: Envelopes, row: number): void {
  usage.sent++;
  if (flags[row] & (PREFIXED | FLAGS.refers)) usage.replies++;
  // Lists mark everything that they pass on as bulk.
  if (lists[row] !== NO_KEY) usage.posted++;
  else if (flags[row] & FLAGS.automatic) usage.automatic++;
}

/** The List-Id of users@example.org is users.example.org. */
export function listKeyOf({ mailbox }: Address): number {
  return keyOf(mailbox.replace('@', '.'));
}

function total(usages: Usage[], field: Exclude<keyof Usage, keyof Spelling>): number {
  return usages.reduce((sum, usage) => sum + usage[field], 0);
}

function nameOnlyKey({ id, name }: Usage): string {
  const full = readFullName(name);
  if (full) return `person ${full.key}, ${full.marks}`;
  // "J. Smith" and "SMITH J" are as sure as one spelling is; "John" and "john" are not even that.
  const words = wordsOfName(name);
  return words.length > 1 ? `initials ${words.sort().join(' ')}` : `alone ${id}`;
}

function nameOnlyAccount(spellings: Usage[]): Account {
  const kind = total(spellings, 'applied') === total(spellings, 'documents') ? 'organisation' : 'person';
  // People's names agree in any order of their words, but Washington University is not the University of Washington.
  const isFirm = kind === 'organisation' && spellings.some(({ name }) => readFirmName(name).isFirm);
  return { spellings, address: undefined, name: isFirm ? undefined : readFullName(spellings[0].name), kind };
}

function mailboxAccounts(spellings: Usage[], lists: Set<number>): Account[] {
  const address = readAddress(spellings[0].address);
  const account = (group: Usage[], kind: PersonKind): Account => ({
    spellings: group,
    address,
    name: kind === 'person' ? fullNameOf(group, address) : undefined,
    kind,
  });
  const byName = (named: (usage: Usage) => boolean): [string, Usage[]][] => [
    ...Map.groupBy(spellings, (usage) => (named(usage) ? wordsOfName(usage.name).sort().join(' ') : '')),
  ];
  // Archives make up addresses such as `.janet@…`, and give one to every Janet.
  if (address.user.startsWith('.')) return byName(() => true).map(([, group]) => account(group, 'person'));

  const kind = kindOf(account(spellings, 'person'), address, lists);
  if (countUnrelatedSenders(spellings) < (kind === 'person' ? SHARED_FROM : 2))
    return [account(spellings, kind)];
  // Each name behind a shared address stays apart. A list that rewrites From passes on people's own words.
  return byName(({ sent }) => sent > 0).map(([name, group]) => {
    if (kind !== 'list') return account(group, 'robot');
    return name === '' ? account(group, 'list') : { ...account(group, 'person'), address: undefined };
  });
}

function kindOf(asPerson: Account, address: Address, lists: Set<number>): PersonKind {
  if (lists.has(listKeyOf(address))) return 'list';
  const { spellings } = asPerson;
  const [sent, received, replies] = [
    total(spellings, 'sent'),
    total(spellings, 'received'),
    total(spellings, 'replies'),
  ];
  const converses = replies + total(spellings, 'posted') > sent / 4;
  if (converses && countUnrelatedSenders(spellings) === 1 && total(spellings, 'automatic') < sent)
    return 'person';
  if (looksLikeRobot(address)) return 'robot';
  if (looksLikeList(address))
    return sent <= received || countUnrelatedSenders(spellings) > 1 ? 'list' : 'robot';
  if (converses && total(spellings, 'automatic') < sent) return 'person';
  if (sent > 1 && total(spellings, 'automatic') === sent && received < sent / 2) return 'robot';
  return sent >= BROADCASTS * (1 + replies + received) && !spellsName(asPerson) ? 'robot' : 'person';
}

/** Whether its address holds part of its full name, as people's do. */
export function spellsName({ name, address }: Account): boolean {
  return name?.key.split(' ').some((word) => address?.user.includes(word) ?? true) ?? false;
}

/** Full names are related where they share a surname or a first name, as after a marriage. */
function countUnrelatedSenders(spellings: Usage[]): number {
  const seen: Set<string>[] = [];
  for (const { name, sent } of spellings) {
    const words = new Set(sent > 0 ? readFullName(name)?.key.split(' ') : []);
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
