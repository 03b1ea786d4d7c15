import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, shuffle } from '../../../app/numeric/random.ts';

const PEOPLE_HEADER = /^(?:From|To|Cc|Bcc):.*(?:\r?\n[ \t].*)*/gim;
const ADDRESS = /[^\s,<>:"]+@[^\s,<>"]+/g;
const WORD = /[a-z]{2,}/g;

export interface Growth {
  distinct: number;
  /** The β of Heaps' law, distinct = K × messages^β, between a tenth of the messages and all of them. */
  exponent: number;
}

export interface MailGrowth {
  meanBytes: number;
  words: Growth;
  addresses: Growth;
}

export function measureGrowth(count: number, read: (index: number) => string): MailGrowth {
  const [words, addresses] = [new Set<string>(), new Set<string>()];
  const tenth = Math.floor(count / 10);
  let [bytes, earlyWords, earlyAddresses] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    if (index === tenth) [earlyWords, earlyAddresses] = [words.size, addresses.size];
    const text = read(index).toLowerCase();
    const split = text.search(/\r?\n\r?\n|$/);
    bytes += text.length;
    for (const header of text.slice(0, split).match(PEOPLE_HEADER) ?? [])
      for (const address of header.match(ADDRESS) ?? []) addresses.add(address);
    for (const word of text.slice(split).match(WORD) ?? []) words.add(word);
  }
  const growth = ({ size }: Set<string>, early: number) => ({
    distinct: size,
    exponent: Math.log(size / early) / Math.log(count / tenth),
  });
  return {
    meanBytes: bytes / count,
    words: growth(words, earlyWords),
    addresses: growth(addresses, earlyAddresses),
  };
}

/** In a random order, since the files lie mailbox by mailbox. */
export function measureFolderGrowth(folder: string): MailGrowth & { count: number } {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort();
  shuffle(paths, createRandom(1));
  return {
    count: paths.length,
    ...measureGrowth(paths.length, (index) => readFileSync(paths[index], 'latin1')),
  };
}
