// How a row that has no id of its own is named, and known again.

import { createHash, hash } from 'node:crypto';
import type { DocumentRecord } from '../../protocol/records.ts';
import type { Table } from './table.ts';

/** A spreadsheet saves a number of twelve digits or more as 1.23457E+11, which many rows then share. */
export function isRoundedId(id: string): boolean {
  return /^\d(?:[.,]\d+)?E\+\d\d$/.test(id);
}

/** Starts the ids of rows that have none: the same for a copy of the table, and different for any other. */
export async function tableDigest({ source, sheet = '' }: Table): Promise<string> {
  const hash = createHash('sha256').update(sheet);
  for await (const chunk of source.open()) hash.update(chunk as Buffer);
  return hash.digest('hex').slice(0, 10);
}

/** For one table. Equal rows within it are numbered and stay apart, since two people may give the same answer. */
export function rowFingerprinter(): (row: DocumentRecord) => string {
  const counts = new Map<string, number>();
  return ({ title, text, date, label, parties, cites, patent, fields }) => {
    const others = Object.keys(fields)
      .sort()
      .map((name) => [name, fields[name]]);
    const digest = hash(
      'sha256',
      JSON.stringify([title, text, date, label, parties, cites, patent, others]),
      'base64',
    );
    const count = (counts.get(digest) ?? 0) + 1;
    counts.set(digest, count);
    return `row ${digest} ${count}`;
  };
}
