import { expect, test } from 'vitest';
import { readMessage } from '../../../app/corpus/mail/mime.ts';
import { reasonOf } from '../../../app/corpus/sources/faults.ts';
import { RowSplitter } from '../../../app/corpus/tables/delimited.ts';
import { checkMemberships, sampleSizeFor } from '../../../app/project/clusters/sample.ts';
import { clusterRequest } from '../../../app/protocol/clusters.ts';
import { readDrafts } from '../../../app/project/suggestion/drafts.ts';
import {
  MAX_DRAFT_CHARACTERS,
  MAX_HEADER_BYTES,
  MAX_QUERY_CHARACTERS,
  MAX_TABLE_ROW_BYTES,
} from '../../../app/protocol/limits.ts';
import { parseQuery } from '../../../app/query/parse.ts';
import { scratchFolder } from '../../workbench.ts';

const refusalOf = (text: string) => readMessage(Buffer.from(text)).then(() => undefined, reasonOf);

test('a row is measured in bytes, and the next one is read', () => {
  const row = `1,${'é'.repeat(MAX_TABLE_ROW_BYTES / 2 - 1)}`;
  const rows = new RowSplitter(',').push(`${row}\n${row}x\n3,pear\n`);
  expect(rows.map(({ problem }) => problem)).toEqual([
    undefined,
    'The row is larger than the limit of 64 MB.',
    undefined,
  ]);
});

test.for(['\n', '\r\n'])('headers are measured with their line ends, %j', async (end) => {
  const message = (bytes: number) =>
    `${`Subject: a${end}X-Pad: `.padEnd(bytes - end.length, 'x')}${end}${end}pear`;
  expect(await refusalOf(message(MAX_HEADER_BYTES))).toBeUndefined();
  expect(await refusalOf(message(MAX_HEADER_BYTES + 1))).toMatch('2 MB of headers');
});

test('a run is sampled past half a million documents, and refused where its shares would not fit', () => {
  const sizeFor = (documents: number, request = {}) =>
    sampleSizeFor(clusterRequest.parse(request), documents);
  expect([sizeFor(500_000), sizeFor(500_001), sizeFor(2e6, { view: 'people' })]).toEqual([
    undefined,
    250_000,
    undefined,
  ]);
  expect(() => checkMemberships(2e6, 125)).not.toThrow();
  expect(() => checkMemberships(2e6, 126)).toThrow('at most 125 clusters in 2,000,000 documents');
  expect(() => checkMemberships(7e6)).toThrow('at most 35 clusters');
});

test('a message has at most 10,000 parts, itself among them', async () => {
  const message = (parts: number) =>
    `Content-Type: multipart/mixed; boundary=b\n\n${'--b\n\n'.repeat(parts - 1)}--b--\n`;
  expect(await refusalOf(message(10_000))).toBeUndefined();
  expect(await refusalOf(message(10_002))).toMatch('10,000 parts');
});

test('a new text is measured in characters, however it is given', async () => {
  const { write } = scratchFolder();
  const text = '𠮷é'.padEnd(MAX_DRAFT_CHARACTERS + 1, 'a');
  expect(await readDrafts({ textFile: write('a.txt', text) })).toHaveLength(1);
  for (const source of [
    { textFile: write('b.txt', `${text}a`) },
    { queries: write('c.csv', `id,text\n1,${text}a\n`) },
    { draft: { id: 'draft', title: '', text, claims: 'a', family: '' } },
  ])
    await expect(readDrafts(source)).rejects.toThrow('longer than 10,000,000 characters');
});

test('a search is measured in characters', () => {
  const query = '𠮷 '.repeat(MAX_QUERY_CHARACTERS / 2);
  expect(parseQuery(query)).toBeDefined();
  expect(() => parseQuery(`${query}a`)).toThrow('at most 20,000 characters');
});
