import type { PersonKind } from '../../protocol/people.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Account, spellsName } from './accounts.ts';
import { isMadeUp, nameInAddress } from './addresses.ts';
import { capitalise, type FullName, readFullName } from './names.ts';
import { FROM, isRecipientCode, type Participation } from './participation.ts';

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

export const NO_CONTACT = -1;

/**
 * Accounts are one person where they have one full name and something that namesakes would not share: a user name
 * at one organisation, most of their contacts there, or a user name that is more than the name itself.
 * `accounts` hold whole blocks (see update.ts), and `contacts` has the account of every party that is a person.
 */
export function inferIdentities(
  accounts: Account[],
  contacts: Int32Array,
  participation: Participation,
): Identity[] {
  const accountOf = new Int32Array(contacts.length).fill(-1);
  accounts.forEach((account, index) => account.spellings.forEach(({ id }) => (accountOf[id] = index)));
  const keys = nameKeys(accounts, findNamesakes(accounts, accountOf, participation));
  const sets = new DisjointSets(accounts.length);

  accounts.forEach((account, index) => {
    for (const evidence of keys[index] ? evidenceOf(account) : [])
      sets.joinOn(`${keys[index]}\n${evidence}`, index);
  });
  joinOnContacts(accounts, keys, { contacts, participation }, sets);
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

/** `start` and `end` bound its parties. `sender` is -1 where it has none. */
export function forSmallMessages(
  { offsets, parties, roles }: Participation,
  visit: (sender: number, start: number, end: number) => void,
): void {
  for (let row = 0; row < offsets.length - 1; row++) {
    let sender = -1;
    let audience = 0;
    for (let at = offsets[row]; at < offsets[row + 1] && audience <= SMALL_AUDIENCE; at++) {
      if (roles[at] === FROM) sender = parties[at];
      else if (isRecipientCode(roles[at])) audience++;
    }
    if (audience > 0 && audience <= SMALL_AUDIENCE) visit(sender, offsets[row], offsets[row + 1]);
  }
}

/** The names that two people of one organisation bear: they stand on one message, or are jsmith and jsmith2. */
function findNamesakes(
  accounts: Account[],
  accountOf: Int32Array,
  participation: Participation,
): Set<string> {
  const namesakes = new Set<string>();
  const eligible = accounts.keys().filter((index) => {
    const { name, address } = accounts[index];
    return name !== undefined && Boolean(address?.organisation) && !address?.isExchange;
  });
  const userOf = (index: number): string => accounts[index].address?.user ?? '';
  const noteClash = (a: number, b: number): void => {
    if (userOf(a) !== userOf(b)) namesakes.add(accounts[a].name?.key ?? '');
  };
  // By party: the first account of its name and organisation, where there are several.
  const rivalry = new Int32Array(accountOf.length).fill(-1);
  const bearers = Map.groupBy(
    eligible,
    (index) => `${accounts[index].name?.key} ${accounts[index].address?.organisation}`,
  );
  for (const group of bearers.values().filter(({ length }) => length > 1)) {
    for (const alike of Map.groupBy(group, (index) => userOf(index).replace(/\d/g, '')).values())
      for (const index of alike) noteClash(alike[0], index);
    for (const index of group) for (const { id } of accounts[index].spellings) rivalry[id] = group[0];
  }
  const { parties, roles } = participation;
  forSmallMessages(participation, (sender, start, end) => {
    for (let at = start; at < end; at++) {
      const party = parties[at];
      if (rivalry[party] < 0 || !isRecipientCode(roles[at])) continue;
      if (sender >= 0 && rivalry[sender] === rivalry[party]) noteClash(accountOf[sender], accountOf[party]);
      for (let other = start; other < at; other++)
        if (rivalry[parties[other]] === rivalry[party] && isRecipientCode(roles[other]))
          noteClash(accountOf[parties[other]], accountOf[party]);
    }
  });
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
  keys: string[],
  { contacts, participation }: { contacts: Int32Array; participation: Participation },
  sets: DisjointSets,
): void {
  const colleagues = Map.groupBy(accounts.keys(), (index) => {
    const organisation = accounts[index].address?.organisation;
    return keys[index] && organisation ? `${keys[index]}\n${organisation}` : '';
  });
  colleagues.delete('');
  const groups = [...colleagues.values()].filter(({ length }) => length > 1);
  const members = groups.flat();
  const found = members.map(() => new Set<number>());
  const places = new Int32Array(contacts.length).fill(-1);
  members.forEach((index, place) => accounts[index].spellings.forEach(({ id }) => (places[id] = place)));
  const note = (party: number, other: number): void => {
    if (places[party] >= 0 && contacts[other] !== NO_CONTACT) found[places[party]].add(contacts[other]);
  };
  const { parties, roles } = participation;
  forSmallMessages(participation, (sender, start, end) => {
    for (let at = start; at < end && sender >= 0; at++) {
      if (!isRecipientCode(roles[at])) continue;
      note(sender, parties[at]);
      note(parties[at], sender);
    }
  });
  const contactsOf = (index: number): Set<number> => found[places[accounts[index].spellings[0].id]];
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
