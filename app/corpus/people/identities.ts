import type { PersonKind } from '../../protocol/people.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Account, findAccounts, type Posting, spellsName } from './accounts.ts';
import { isMadeUp, nameInAddress } from './addresses.ts';
import { capitalise, type FullName, readFullName } from './names.ts';
import { type Participation, partiesOf, type Spelling } from './participation.ts';

export interface Identity {
  party: number;
  /** The lowest id among the spellings that seem to be the same person. */
  inferred: number;
  kind: PersonKind;
  documents: number;
  sent: number;
  /** The capitalised words of a person's name. Empty for any other party, whose name is often its subject. */
  ownName: string;
}

/** Long lists of recipients often hold two addresses of one person; a short one does so only for two people. */
export const SMALL_AUDIENCE = 10;
/** Namesakes may well share a manager and an assistant. */
const SHARED_CONTACTS = 3;

/**
 * Accounts are one person where they have one full name and something that namesakes would not share: a user name
 * at one organisation, most of their contacts there, or a user name that is more than the name itself.
 * `spellings` ascend by id, and `postings` has an entry for each document that is mail.
 */
export function inferIdentities(
  spellings: Spelling[],
  participation: Participation,
  postings: (Posting | undefined)[],
): Identity[] {
  const accounts = findAccounts(spellings, participation, postings);
  const accountOf = new Int32Array((spellings.at(-1)?.id ?? 0) + 1);
  accounts.forEach((account, index) => account.spellings.forEach(({ id }) => (accountOf[id] = index)));
  const keys = nameKeys(accounts, findNamesakes(accounts, accountOf, participation));
  const sets = new DisjointSets(accounts.length);

  accounts.forEach((account, index) => {
    for (const evidence of keys[index] ? evidenceOf(account) : [])
      sets.joinOn(`${keys[index]}\n${evidence}`, index);
  });
  joinOnContacts(accounts, accountOf, keys, participation, sets);
  joinExchangeUsers(accounts, sets);
  joinBareNames(accounts, keys, sets);

  return [...Map.groupBy(accounts, (_, index) => sets.find(index)).values()].flatMap((group) => {
    const members = group.flatMap((account) => account.spellings);
    const inferred = members.reduce((lowest, { id }) => Math.min(lowest, id), Infinity);
    const kind = group.some((account) => account.kind === 'person') ? 'person' : group[0].kind;
    const ownName = capitalise(group.find(spellsName)?.name?.key ?? '');
    return members.map(({ id, documents, sent }) => ({
      party: id,
      inferred,
      kind,
      documents,
      sent,
      ownName,
    }));
  });
}

/** The names that two people of one organisation bear: they stand on one message, or are jsmith and jsmith2. */
function findNamesakes(
  accounts: Account[],
  accountOf: Int32Array,
  participation: Participation,
): Set<string> {
  const namesakes = new Set<string>();
  const noteClashes = (group: Account[], traitOf: (account: Account) => string | undefined): void => {
    const holders = new Map<string, Account>();
    for (const account of group) {
      if (!account.name || !account.address?.organisation || account.address.isExchange) continue;
      const trait = `${account.name.key} ${account.address.organisation} ${traitOf(account)}`;
      const other = holders.get(trait);
      if (other && other.address?.user !== account.address.user) namesakes.add(account.name.key);
      holders.set(trait, account);
    }
  };
  noteClashes(accounts, ({ address }) => address?.user.replace(/\d/g, ''));
  for (let row = 0; row < participation.offsets.length - 1; row++) {
    const { sender, recipients } = partiesOf(participation, row);
    const named = sender === undefined ? recipients : [sender, ...recipients];
    if (named.length < 2 || recipients.length > SMALL_AUDIENCE) continue;
    noteClashes(
      named.map((party) => accounts[accountOf[party]]),
      () => '',
    );
  }
  return namesakes;
}

/** What each account may be joined on, or else empty. Where middle initials differ, they are part of it. */
function nameKeys(accounts: Account[], namesakes: Set<string>): string[] {
  const marks = new Map<string, Set<string>>();
  for (const { name } of accounts)
    if (name?.marks) marks.set(name.key, (marks.get(name.key) ?? new Set()).add(name.marks));
  return accounts.map(({ name }) => {
    if (!name || namesakes.has(name.key)) return '';
    return (marks.get(name.key)?.size ?? 0) > 1 ? `${name.key}, ${name.marks}` : name.key;
  });
}

/** Any John Smith may be john, jsmith or john.smith, so those add nothing to the name. */
function isMadeOfName(user: string, name: FullName | undefined): boolean {
  const words = name?.key.split(' ') ?? [];
  const initials = [...words.map((word) => word[0]), name?.marks ?? ''].join('');
  const rest = words.reduce((left, word) => left.replace(word, ''), user).replace(/[._\d-]/g, '');
  return rest.split('').every((letter) => initials.includes(letter));
}

function evidenceOf({ address, name }: Account): string[] {
  if (!address) return ['no address'];
  const { organisation, user, plainUser } = address;
  const isOwnChoice = readFullName(nameInAddress(address)) === undefined && !isMadeOfName(user, name);
  return [
    ...(organisation ? [`${plainUser} at ${organisation}`] : []),
    ...(isOwnChoice ? [`user ${user}`] : []),
  ];
}

/** `/o=example/…/cn=jsmith` is jsmith@example.com, unless their names say otherwise. */
function joinExchangeUsers(accounts: Account[], sets: DisjointSets): void {
  const byUser = Map.groupBy(accounts.keys(), (index) => {
    const { address, kind } = accounts[index];
    return address?.organisation && kind === 'person' ? `${address.user}@${address.organisation}` : undefined;
  });
  byUser.delete(undefined);
  for (const group of byUser.values()) {
    const names = new Set(group.flatMap((index) => accounts[index].name?.key ?? []));
    if (names.size > 1 || !group.some((index) => accounts[index].address?.isExchange)) continue;
    for (const index of group) sets.join(group[0], index);
  }
}

/** One name at one organisation is one person where most of the same people write to both, or hear from both. */
function joinOnContacts(
  accounts: Account[],
  accountOf: Int32Array,
  keys: string[],
  participation: Participation,
  sets: DisjointSets,
): void {
  const colleagues = Map.groupBy(accounts.keys(), (index) => {
    const organisation = accounts[index].address?.organisation;
    return keys[index] && organisation ? `${keys[index]}\n${organisation}` : '';
  });
  colleagues.delete('');
  const groups = [...colleagues.values()].filter(({ length }) => length > 1);
  const contacts = new Map(groups.flat().map((index) => [index, new Set<number>()]));
  const note = (account: number, contact: number): void => {
    if (accounts[contact].kind === 'person') contacts.get(account)?.add(contact);
  };
  for (let row = 0; row < participation.offsets.length - 1; row++) {
    const { sender, recipients } = partiesOf(participation, row);
    if (sender === undefined || recipients.length > SMALL_AUDIENCE) continue;
    for (const recipient of recipients) {
      note(accountOf[sender], accountOf[recipient]);
      note(accountOf[recipient], accountOf[sender]);
    }
  }
  const contactsOf = (index: number): Set<number> => contacts.get(index) ?? new Set();
  for (const group of groups) {
    const [busiest, ...others] = group.toSorted((a, b) => contactsOf(b).size - contactsOf(a).size);
    for (const index of others) {
      const shared = contactsOf(index).intersection(contactsOf(busiest)).size;
      if (shared >= SHARED_CONTACTS && shared > contactsOf(index).size / 2) sets.join(busiest, index);
    }
  }
}

/** A full name with no mailbox of its own belongs to the one person who bears it, if there is just one. */
function joinBareNames(accounts: Account[], keys: string[], sets: DisjointSets): void {
  const byName = Map.groupBy(accounts.keys(), (index) => keys[index]);
  byName.delete('');
  const join = (bare: number[], bearers: number[]): void => {
    if (countPeople(bearers) === 1) for (const index of bare) sets.join(bearers[0], index);
  };
  const countPeople = (group: number[]): number => new Set(group.map((index) => sets.find(index))).size;
  const formOf = (index: number): 'none' | 'exchange' | 'madeUp' | 'mailbox' => {
    const { address } = accounts[index];
    if (!address) return 'none';
    if (address.isExchange) return 'exchange';
    return isMadeUp(address) ? 'madeUp' : 'mailbox';
  };
  for (const group of byName.values()) {
    if (group.length < 2) continue;
    const { none = [], exchange = [], mailbox = [] } = Object.groupBy(group, formOf);
    const organisationOf = (index: number): string => accounts[index].address?.organisation ?? '';
    for (const [organisation, colleagues] of Map.groupBy(group, organisationOf)) {
      const here = Object.groupBy(colleagues, formOf);
      if (!organisation) continue;
      if (countPeople(here.exchange ?? []) === 1) join(here.exchange ?? [], here.mailbox ?? []);
      join(here.madeUp ?? [], here.mailbox ?? here.exchange ?? []);
    }
    // A hosted Exchange does not say whose it is.
    if (countPeople(exchange) === 1 && !organisationOf(exchange[0])) join(exchange, mailbox);
    join(
      none,
      group.filter((index) => formOf(index) !== 'none'),
    );
  }
}
