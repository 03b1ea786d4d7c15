import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { readInputs } from '../../../../app/corpus/read.ts';
import { importRequest } from '../../../../app/protocol/importing.ts';
import type { Task } from '../../../../app/protocol/progress.ts';
import type { DocumentRecord, Entry } from '../../../../app/protocol/records.ts';

export type Files = Record<string, string | Buffer>;

export const SEPARATOR = 'From ada@example.org Mon Mar  4 10:00:00 2024\n';

/** A header that is given as undefined is left out. */
export function message(headers: Record<string, string | undefined> = {}, body = 'Some words.\n'): string {
  const all: Record<string, string | undefined> = {
    From: 'Ada Stone <ada@example.org>',
    To: 'bo@example.org',
    Date: 'Mon, 4 Mar 2024 10:00:00 +0000',
    Subject: 'Plan',
    ...headers,
  };
  const lines = Object.entries(all).map(([name, value]) =>
    value === undefined ? '' : `${name}: ${value}\n`,
  );
  return `${lines.join('')}\n${body}`;
}

export function multipart(parts: string[], headers: Record<string, string> = {}, boundary = 'cut'): string {
  const body = `${parts.map((part) => `--${boundary}\n${part}\n`).join('')}--${boundary}--\n`;
  return message({ ...headers, 'Content-Type': `multipart/mixed; boundary="${boundary}"` }, body);
}

export function mbox(messages: string[]): string {
  return messages.map((text) => `${SEPARATOR}${text}\n`).join('');
}

/** Writes the files under a folder named `mail`, which lasts as long as the test. */
export function folderOf(files: Files): string {
  const scratch = mkdtempSync(join(tmpdir(), 'skein-'));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const root = join(scratch, 'mail');
  mkdirSync(root);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  return root;
}

export function readPaths(inputs: string[], options = {}, step?: Task['step']): Promise<Entry[]> {
  const task = { step: step ?? (() => Promise.resolve()), warn: () => undefined };
  return Array.fromAsync(readInputs(importRequest.parse({ inputs, ...options }), task));
}

export function readFiles(files: Files, options = {}): Promise<Entry[]> {
  return readPaths([folderOf(files)], options);
}

export function entriesOfType<Type extends Entry['type']>(
  entries: Entry[],
  type: Type,
): (Entry & { type: Type })[] {
  return entries.filter((entry): entry is Entry & { type: Type } => entry.type === type);
}

export function documentsOf(entries: Entry[]): DocumentRecord[] {
  return entriesOfType(entries, 'document').map(({ document }) => document);
}

export function failuresOf(entries: Entry[]): string[] {
  return entriesOfType(entries, 'failed').map(({ origin, reason }) => `${origin.position}: ${reason}`);
}

/** The documents of these files' contents, in their order. */
export async function readMail(...contents: (string | Buffer)[]): Promise<DocumentRecord[]> {
  return documentsOf(await readFiles(Object.fromEntries(contents.map((content, at) => [`${at}`, content]))));
}

export function areCopies(first: DocumentRecord, second: DocumentRecord): boolean {
  return first.fingerprints.some((fingerprint) => second.fingerprints.includes(fingerprint));
}
