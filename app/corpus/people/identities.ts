import type { PersonKind } from '../../protocol/people.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import { type Account, findAccounts, type Posting, spellsName } from './accounts.ts';
import { nameInAddress } from './addresses.ts';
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
const SMALL_AUDIENCE = 10;

/**
 * Accounts are one person where they have one full name and one more thing in common: an organisation, a
 * conversation or list that both wrote to, or a user name that is more than the name itself.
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
  postings.forEach((posting, row) => {
    const { sender } = partiesOf(participation, row);
    if (!posting || sender === undefined || !keys[accountOf[sender]]) return;
    const venue = posting.list || (posting.subject.topic.includes(' ') ? posting.subject.topic : '');
    if (venue) sets.joinOn(`${keys[accountOf[sender]]}\nwrote ${venue}`, accountOf[sender]);
  });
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

/** The names that two people of one organisation bear: they get mail side by side, or are jsmith and jsmith2. */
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
    const { recipients } = partiesOf(participation, row);
    if (recipients.length < 2 || recipients.length > SMALL_AUDIENCE) continue;
    noteClashes(
      recipients.map((party) => accounts[accountOf[party]]),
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
  const rest = words.reduce((left, word) => left.replace(word, ''), user).replace(/[._-]/g, '');
  return rest.split('').every((letter) => initials.includes(letter));
}

function evidenceOf({ address, name }: Account): string[] {
  if (!address) return ['no address'];
  const { organisation, user } = address;
  const isOwnChoice = readFullName(nameInAddress(address)) === undefined && !isMadeOfName(user, name);
  return [...(organisation ? [`at ${organisation}`] : []), ...(isOwnChoice ? [`user ${user}`] : [])];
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

/** A full name with no address, or only Exchange's, belongs to the one person who bears it, if there is just one. */
function joinBareNames(accounts: Account[], keys: string[], sets: DisjointSets): void {
  const byName = Map.groupBy(accounts.keys(), (index) => keys[index]);
  byName.delete('');
  for (const group of byName.values()) {
    const addressed = group.filter((index) => accounts[index].address?.isExchange === false);
    if (new Set(addressed.map((index) => sets.find(index))).size === 1) {
      for (const index of group) sets.join(addressed[0], index);
    }
  }
}
