import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';

const isLower = (code: number) => code >= 97 && code <= 122;
const isLetter = (code: number) => isLower(code | 32);

/** Shifts about half of the longer words through the alphabet, by a step that is each copy's own. */
function newWords(bytes: Buffer, copy: number): Buffer {
  for (let start = 0, end = 0; start < bytes.length; start = ++end) {
    while (isLetter(bytes[end])) end++;
    if (!isLower(bytes[start]) || end - start <= 4 || (end - start) % 2 === 0) continue;
    for (let at = start; at < end; at++)
      bytes[at] = (bytes[at] & 96) + 1 + (((bytes[at] & 31) - 1 + copy) % 26);
  }
  return bytes;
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
