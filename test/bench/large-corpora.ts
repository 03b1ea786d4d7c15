import { appendFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

const PEOPLE_HEADER = /^((?:X-)?(?:From|To|cc|bcc):)(.*(?:\r?\n[ \t].*)*)/gim;
/** The trace that real mail carries and the Enron release lost. It also takes the large mbox past 2 GB. */
const TRACE =
  'Received: from relay.example.org (relay.example.org [192.0.2.1])\n\tby mail.example.org with ESMTP\n'.repeat(
    8,
  );
const MASS_MAIL = { every: 5000, recipients: 5000 };

const isLower = (code: number) => code >= 97 && code <= 122;
const isLetter = (code: number) => isLower(code | 32);

/** Shifts the letters of the chosen words through the alphabet, by a step that is each copy's own. */
function cipher(bytes: Buffer, copy: number, chosen: (first: number, length: number) => boolean): Buffer {
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (isLetter(bytes[end])) end++;
    if (!chosen(bytes[start], end - start)) continue;
    for (let at = start; at < end; at++)
      bytes[at] = (bytes[at] & 96) + 1 + (((bytes[at] & 31) - 1 + copy) % 26);
  }
  return bytes;
}

/** About half of the longer words become new ones. The rest, and the markers of quoted headers, are shared by all copies. */
const newWords = (bytes: Buffer, copy: number) =>
  cipher(bytes, copy, (first, length) => isLower(first) && length > 4 && length % 2 === 1);

function copyOfMessage(raw: Buffer, copy: number): Buffer {
  const text = raw.toString('latin1');
  const split = text.search(/\r?\n\r?\n|$/);
  const newPeople = (value: string) =>
    cipher(Buffer.from(value, 'latin1'), copy, (_, length) => length > 3).toString('latin1');
  const head = text
    .slice(0, split)
    .trimStart()
    .replace(PEOPLE_HEADER, (_, name, value) => name + newPeople(value))
    .replace(/^Message-ID: </im, `$&${copy}.`);
  return Buffer.concat([
    Buffer.from(TRACE + head, 'latin1'),
    newWords(Buffer.from(raw.subarray(split)), copy),
  ]);
}

function readMessages(folder: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .sort()
    .map((path) => ({ name: relative(folder, path), raw: readFileSync(path) }));
}

export function writeMailFolders(data: string, target: string, copies: number): void {
  const messages = readMessages(join(data, 'enron-inboxes'));
  for (let copy = 0; copy < copies; copy++) {
    for (const { name, raw } of messages) {
      const path = join(target, `${copy}-${name}`);
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, copyOfMessage(raw, copy));
    }
  }
}

/** One person is on every message, and now and then a message goes to thousands. */
export function writeMailbox(data: string, target: string, copies: number): void {
  const messages = readMessages(join(data, 'enron-inboxes'));
  for (let copy = 0; copy < copies; copy++) {
    const staff = Array.from(
      { length: MASS_MAIL.recipients },
      (_, at) => `,\n\tstaff${copy}.${at}@example.org`,
    ).join('');
    const entries = messages.map(({ raw }, at) => {
      const message = copyOfMessage(raw, copy)
        .toString('latin1')
        .replace(/^>*From /gm, '>$&');
      return `From - Mon Jan  1 00:00:00 2001\nCc: owner@example.org${at % MASS_MAIL.every === 0 ? staff : ''}\n${message}\n\n`;
    });
    appendFileSync(target, entries.join(''), 'latin1');
  }
}

/** The papers of hep-th and their citations, dressed as patents. One in ten is labelled. */
export function writePatents(data: string, target: string, copies: number): void {
  const read = (name: string): Record<string, string>[] =>
    parse(readFileSync(join(data, 'hep-th', name)), { columns: true });
  const [papers, links] = [read('documents.csv'), read('links.csv')];
  const rows = new Map(papers.map(({ id }, row) => [id, row]));
  mkdirSync(target);
  writeFileSync(join(target, 'documents.csv'), 'id,title,abstract,date,assignee,label\n');
  writeFileSync(join(target, 'links.csv'), 'source,target\n');
  for (let copy = 0; copy < copies; copy++) {
    const number = (id: string) => `US${7_000_000 + copy * papers.length + rows.get(id)!}B2`;
    const reworded = (text: string) => newWords(Buffer.from(text), copy).toString();
    const patents = papers.map(({ id, title, text, date, label }, row) => [
      ...[number(id), reworded(title), reworded(text), date],
      `Works ${copy}-${row % 900} Ltd`,
      row % 10 === 0 ? label : '',
    ]);
    appendFileSync(join(target, 'documents.csv'), stringify(patents));
    appendFileSync(
      join(target, 'links.csv'),
      stringify(links.map((link) => [number(link.source), number(link.target)])),
    );
  }
}
