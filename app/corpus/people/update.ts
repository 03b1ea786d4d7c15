// Identities after a change to the corpus. Spellings that share no mailbox, user name or name, even through others,
// are never one person, so they fall into blocks, and only the blocks that the change touches are inferred again.

import { Blocks } from '../blocks.ts';
import { type Lists, ListsBuilder, resized, spliceLists } from '../columns.ts';
import type { Envelopes } from '../envelopes.ts';
import { keyOf, NO_KEY } from '../keys.ts';
import { readFirmName } from '../owners/firm-names.ts';
import { type Account, findAccounts, listKeyOf } from './accounts.ts';
import { nameInAddress, readAddress } from './addresses.ts';
import { forSmallMessages, type Identity, inferIdentities, NO_CONTACT } from './identities.ts';
import { readFullName, wordsOfName } from './names.ts';
import type { Participation, Spelling } from './participation.ts';

const NO_PARTY = -1;

/** By party id. */
export interface PeopleEvidence {
  blockKeys: Lists<Int32Array>;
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
  blockKeys: { offsets: new Int32Array(2), values: new Int32Array() },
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
  const blockKeys = addBlockKeys(earlier.blockKeys, added);
  const size = blockKeys.offsets.length - 1;
  const blocks = new Blocks(blockKeys);
  for (const { id } of added) blocks.touch(id);
  for (const party of named) blocks.touch(party);
  const lists = new Set<number>();
  for (let row = 0; row < envelopes.lists.length; row++)
    if (envelopes.lists[row] !== NO_KEY) lists.add(envelopes.lists[row]);
  for (const list of lists.symmetricDifference(new Set(earlier.lists))) blocks.touchKey(list);

  const accountsOfTouched = (): Account[] => findAccounts(readSpellings(blocks.take()), envelopes, lists);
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
      blocks,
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

function addBlockKeys(earlier: Lists<Int32Array>, added: Spelling[]): Lists<Int32Array> {
  const known = earlier.offsets.length - 1;
  const fresh = new ListsBuilder(Int32Array);
  let party = known;
  for (const spelling of added) {
    // The ids of deleted parties are not given out again.
    for (; party < spelling.id; party++) fresh.endRow();
    for (const key of blockKeysOf(spelling)) if (key !== NO_KEY) fresh.push(key);
    fresh.endRow();
    party++;
  }
  return spliceLists(
    earlier,
    fresh.buildLists(),
    new Int32Array(party - known).map((_, at) => known + at),
  );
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
  blocks: Blocks,
): void {
  const { parties } = participation;
  forSmallMessages(participation, (_, start, end) => {
    let at = start;
    while (at < end && !isChanged(parties[at])) at++;
    if (at < end) for (at = start; at < end; at++) blocks.touch(parties[at]);
  });
}
