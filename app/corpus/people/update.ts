// Identities after a change to the corpus. Spellings that share no mailbox, user name or name, even through others,
// are never one person, so they fall into blocks, and only the blocks that the change touches are inferred again.

import { markedRows, resized } from '../columns.ts';
import { DisjointSets } from '../disjoint-sets.ts';
import type { Envelopes } from '../envelopes.ts';
import { keyOf, NO_KEY, NO_ROW, RowsByKey } from '../keys.ts';
import { readFirmName } from '../owners/firm-names.ts';
import { type Account, findAccounts, listKeyOf } from './accounts.ts';
import { nameInAddress, readAddress } from './addresses.ts';
import { forSmallMessages, type Identity, inferIdentities, NO_CONTACT } from './identities.ts';
import { readFullName, wordsOfName } from './names.ts';
import type { Participation, Spelling } from './participation.ts';

const KEYS = 4;
const NO_PARTY = -1;

/** By party id. */
export interface PeopleEvidence {
  /** `KEYS` for each party. A false match only makes a block larger. */
  blockKeys: Int32Array;
  /** `Identity.inferred`, or -1 where no party has the id. */
  inferred: Int32Array;
  /** The lowest party of its account where that is a person's, or else `NO_CONTACT`. */
  contacts: Int32Array;
  /** `Identity.ownName`, a line each. */
  ownNames: string;
  /** The keys of all lists. */
  lists: number[];
}

export interface PeopleChanges {
  /** The spellings that `earlier` lacks, ascending by id. */
  added: Spelling[];
  /** Who is on the new and edited documents, and who was on them. */
  named: Iterable<number>;
  earlier?: PeopleEvidence;
}

const NO_PEOPLE: PeopleEvidence = {
  blockKeys: new Int32Array(KEYS),
  inferred: Int32Array.of(NO_PARTY),
  contacts: Int32Array.of(NO_CONTACT),
  ownNames: '',
  lists: [],
};

/** `identities` has all that may differ from before. `readSpellings` gives those of some ascending ids. */
export function updateIdentities(
  envelopes: Envelopes,
  { added, named, earlier = NO_PEOPLE }: PeopleChanges,
  readSpellings: (parties: Int32Array) => Spelling[],
): { identities: Identity[]; evidence: PeopleEvidence } {
  const size = Math.max(earlier.inferred.length, (added.at(-1)?.id ?? 0) + 1);
  const blockKeys = resized(earlier.blockKeys, KEYS * size);
  const touched = new Uint8Array(size);
  for (const spelling of added) {
    blockKeys.set(blockKeysOf(spelling), KEYS * spelling.id);
    touched[spelling.id] = 1;
  }
  for (const party of named) touched[party] = 1;
  const lists = new Set<number>();
  for (const list of envelopes.lists) if (list !== NO_KEY) lists.add(list);
  const blocks = new Blocks(blockKeys);
  for (const list of lists.symmetricDifference(new Set(earlier.lists))) blocks.touchKey(list, touched);

  const accountsOfTouched = (): Account[] =>
    findAccounts(readSpellings(blocks.take(touched)), envelopes, lists);
  const contacts = resized(earlier.contacts, size, NO_CONTACT);
  let accounts = accountsOfTouched();
  for (const { spellings, kind } of accounts) {
    const lowest = spellings.reduce((least, { id }) => Math.min(least, id), Infinity);
    for (const { id } of spellings) contacts[id] = kind === 'person' ? lowest : NO_CONTACT;
  }
  if (earlier.contacts.some((contact, party) => contact !== contacts[party])) {
    touchCorrespondents(
      envelopes.participation,
      (party) => contacts[party] !== earlier.contacts[party],
      touched,
    );
    accounts = accounts.concat(accountsOfTouched());
  }

  const identities = inferIdentities(accounts, contacts, envelopes.participation);
  const inferred = resized(earlier.inferred, size, NO_PARTY);
  const ownNames = earlier.ownNames.split('\n');
  for (const { party, inferred: person, ownName } of identities)
    [inferred[party], ownNames[party]] = [person, ownName];
  return {
    identities,
    evidence: { blockKeys, inferred, contacts, ownNames: ownNames.join('\n'), lists: [...lists] },
  };
}

/** All that `findAccounts` and `inferIdentities` group by. */
function blockKeysOf({ address: written, name }: Spelling): number[] {
  const keyOrNone = (text: string | undefined): number => (text ? keyOf(text) | 0 : NO_KEY);
  const fullName = keyOrNone(readFullName(name)?.key);
  if (written === '') {
    const words = wordsOfName(name).sort();
    return [fullName, keyOrNone(words.length > 1 ? words.join(' ') : ''), keyOf(readFirmName(name).key) | 0];
  }
  const address = readAddress(written);
  return [
    fullName,
    listKeyOf(address) | 0,
    keyOrNone(address.organisation && `${address.user}@${address.organisation}`),
    keyOrNone(readFullName(nameInAddress(address))?.key),
  ];
}

/** Whoever has such a party among their contacts. */
function touchCorrespondents(
  participation: Participation,
  isChanged: (party: number) => boolean,
  touched: Uint8Array,
): void {
  const { parties } = participation;
  forSmallMessages(participation, (_, start, end) => {
    let at = start;
    while (at < end && !isChanged(parties[at])) at++;
    if (at < end) for (at = start; at < end; at++) touched[parties[at]] = 1;
  });
}

class Blocks {
  readonly #index: RowsByKey;
  readonly #roots: Int32Array;
  readonly #taken: Uint8Array;

  constructor(keys: Int32Array) {
    this.#index = new RowsByKey(keys);
    const sets = new DisjointSets(keys.length / KEYS);
    this.#index.firsts.forEach((first, at) => {
      if (first !== NO_ROW) sets.join(Math.floor(first / KEYS), Math.floor(at / KEYS));
    });
    this.#roots = sets.roots();
    this.#taken = new Uint8Array(this.#roots.length);
  }

  touchKey(key: number, touched: Uint8Array): void {
    const first = this.#index.first(key | 0);
    if (first !== NO_ROW) touched[Math.floor(first / KEYS)] = 1;
  }

  /** The parties of the touched blocks that were not taken before. */
  take(touched: Uint8Array): Int32Array {
    const wanted = new Uint8Array(touched.length);
    for (const party of markedRows(touched)) wanted[this.#roots[party]] = 1;
    const parties = markedRows(wanted.map((_, party) => wanted[this.#roots[party]] & ~this.#taken[party]));
    for (const party of parties) this.#taken[party] = 1;
    return parties;
  }
}
