import { formatCount } from '../../wording/format.ts';
import { type Address, nameInAddress, readAddress } from './addresses.ts';
import { capitalise, displayName, type FullName, readFullName, wordsOfName } from './names.ts';
import { formalNames } from './nicknames.ts';

export interface Name extends FullName {
  first: string;
  last: string;
}

/** What one spelling says about its bearer. */
export interface SpellingReading {
  /** The one that is written, or else the one that the address spells. */
  name: Name | undefined;
  /** "j smith", for a name that has only initials and a surname. */
  abbreviated: string | undefined;
  address: Address | undefined;
}

/** Why two people are worth comparing. `weight` adds up with that of the other evidence. */
export interface Resemblance {
  people: [number, number];
  weight: number;
  reason: string;
  /** What makes it less telling. */
  doubt: string | undefined;
}

/** Each person is compared with at most this many who share a key, so the work grows with the people and not their pairs. */
const COMPARED = 8;
/** Systems cut user names off at about this length. */
const CUT_LENGTHS = [7, 8];

function readName(written: string): Name | undefined {
  const full = readFullName(written);
  // "Ada Park and Bo Lund", or a name with its job title, is nobody's name.
  if (!full || /\band\b|&|\d/i.test(written)) return undefined;
  const known = full.key.split(' ');
  const words = wordsOfName(displayName(written)).filter((word) => known.includes(word));
  return { ...full, first: words.at(0) ?? full.key, last: words.at(-1) ?? full.key };
}

export function readSpelling(spelling: { name: string; address: string }): SpellingReading {
  const address = spelling.address === '' ? undefined : readAddress(spelling.address);
  const written = readName(spelling.name);
  const name = written ?? (address && readName(nameInAddress(address)));
  const words = name || address ? [] : wordsOfName(spelling.name);
  const [initial, surnames] = [
    words.find(({ length }) => length === 1),
    words.filter(({ length }) => length > 1),
  ];
  return {
    name,
    abbreviated: initial && surnames.length === 1 ? `${initial} ${surnames[0]}` : undefined,
    address,
  };
}

/** The user names that are commonly made of a name. */
function userNames({ first, last }: Name): string[] {
  return [...new Set([first, ...formalNames(first)])].flatMap((given) => [
    ...[given + last, last + given, given[0] + last, last + given[0], last],
    ...CUT_LENGTHS.map((length) => (given[0] + last).slice(0, length)),
  ]);
}

/** Holders by key, each with the words in which they hold it. */
class Blocks extends Map<string, Map<number, string>> {
  add(key: string, person: number, words = ''): void {
    const block = this.get(key) ?? new Map<number, string>();
    if (!block.has(person)) this.set(key, block.set(person, words));
  }

  *pairs(): Generator<{ key: string; people: [number, number]; words: [string, string] }> {
    for (const [key, block] of this) {
      if (block.size < 2) continue;
      const holders = [...block];
      for (const [at, [second, its]] of holders.entries())
        for (const [first, words] of holders.slice(0, Math.min(at, COMPARED)))
          yield { key, people: [first, second], words: [words, its] };
    }
  }
}

/** The strongest resemblance of each pair that has any. `readings` is by person, the busiest first. */
export function findResemblances(readings: Map<number, SpellingReading[]>): Resemblance[] {
  const [same, forms, users, fitting] = [new Blocks(), new Blocks(), new Blocks(), new Blocks()];
  const unnamed = new Blocks();
  const marks = new Map<string, Set<string>>();
  for (const [person, spellings] of readings) {
    const isNamed = spellings.some(({ name }) => name !== undefined);
    for (const { address, abbreviated } of spellings) {
      if (abbreviated) unnamed.add(abbreviated, person, capitalise(abbreviated.replace(' ', '. ')));
      if (!address || /^['.]/.test(address.user)) continue;
      const { plainUser, organisation, mailbox } = address;
      if (organisation) users.add(`${plainUser}@${organisation}`, person);
      if (isNamed) continue;
      if (organisation) unnamed.add(`${plainUser}@${organisation}`, person, mailbox);
      unnamed.add(`${plainUser}@`, person, mailbox);
    }
  }
  for (const [person, spellings] of readings) {
    const organisations = new Set(spellings.flatMap(({ address }) => address?.organisation ?? []));
    organisations.delete('');
    for (const { name } of spellings)
      if (name?.marks) marks.set(name.key, (marks.get(name.key) ?? new Set()).add(name.marks));
    const names = new Map(
      spellings.flatMap(({ name }) => name ?? []).map((name) => [name.first + name.key, name]),
    );
    for (const name of names.values()) {
      const { first, last, key } = name;
      const shown = capitalise(`${first} ${last}`);
      same.add(key, person, shown);
      for (const formal of formalNames(first)) forms.add(`${formal} ${last}`, person, first);
      const atWork = [...organisations].flatMap((at) => userNames(name).map((user) => `${user}@${at}`));
      for (const form of [`${first[0]} ${last}`, `${first}${last}@`, ...atWork])
        if (unnamed.has(form)) fitting.add(form, person, shown);
    }
  }

  const found = new Map<string, Resemblance>();
  const note = (people: [number, number], weight: number, reason: string, doubt?: string): void => {
    const key = people.toSorted((a, b) => a - b).join();
    if (people[0] !== people[1] && weight > (found.get(key)?.weight ?? 0))
      found.set(key, { people, weight, reason, doubt });
  };
  for (const { key, people, words } of same.pairs()) {
    const isShared = (marks.get(key)?.size ?? 0) > 1;
    const doubt = isShared
      ? 'That name occurs with different middle initials, so several people bear it.'
      : undefined;
    note(people, 4, `Both go by the name ${words[0]}.`, doubt);
  }
  for (const { people, words } of forms.pairs()) {
    const [one, other] = words.map(capitalise);
    if (one === other) note(people, 2.5, 'They have the same first and last name.');
    else note(people, 3, `${one} and ${other} are forms of one name, and the surname is the same.`);
  }
  for (const { people } of users.pairs())
    note(people, 3.5, 'Their addresses differ only in punctuation or in part of the domain.');
  for (const [form, bearers] of fitting) {
    const rivals = new Set(bearers.values()).size - 1;
    const doubt = rivals > 0 ? `It also fits ${formatCount(rivals, 'other name')}.` : undefined;
    for (const [short, written] of [...(unnamed.get(form) ?? [])].slice(0, COMPARED))
      for (const [bearer, name] of [...bearers].slice(0, COMPARED))
        note([bearer, short], 2, `${written} fits the name ${name}.`, doubt);
  }
  return [...found.values()];
}
