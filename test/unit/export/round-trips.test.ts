import { buffer, text } from 'node:stream/consumers';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import PostalMime from 'postal-mime';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { toGexf, toGraphml } from '../../../app/export/graph.ts';
import { legalInXml } from '../../../app/export/markup.ts';
import { composeMessage } from '../../../app/export/mail/mime.ts';
import { toDelimited, toJsonArray } from '../../../app/export/tables/text.ts';
import { toWorkbook } from '../../../app/export/tables/workbook.ts';

const AWKWARD = [
  'a',
  'é',
  '電',
  '😀',
  ' ',
  '\n',
  '\r\n',
  '\t',
  ',',
  ';',
  '"',
  "'",
  '<b>',
  '&amp;',
  ']]>',
  '\0',
  '\x1b',
  '=',
  '-',
  '@',
  '_x0041_',
  '\nFrom ',
  '\n>From ',
  '=?utf-8?Q?x?=',
  'long'.repeat(30),
];
const awkward = fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 12 });
const rows = fc.array(fc.tuple(awkward, awkward), { maxLength: 6 });
const RUNS = { seed: 1, numRuns: 150 };

const squeezed = (value: string) => value.replace(/\s+/g, '');
const table = (cells) => ({ name: 'table', columns: ['first', 'second'], rows: cells });

test('JSON gives every cell back', async () => {
  await fc.assert(
    fc.asyncProperty(rows, async (cells) => {
      expect(JSON.parse(await text(toJsonArray(table(cells)))).map(Object.values)).toEqual(cells);
    }),
    RUNS,
  );
});

test.for([',', '\t'])(
  'text delimited by %j gives every cell back, and none as a formula',
  async (delimiter) => {
    await fc.assert(
      fc.asyncProperty(rows, async (cells) => {
        const read = parse(await text(toDelimited(table(cells), delimiter)), {
          delimiter,
          from: 2,
          bom: true,
        }).flat();
        expect(read).toHaveLength(2 * cells.length);
        cells.flat().forEach((cell, at) => {
          expect([cell, `'${cell}`]).toContain(read[at]);
          expect(read[at]).not.toMatch(/^\s*[=@-]/);
        });
      }),
      RUNS,
    );
  },
);

test('a workbook holds text as text, and all of a text that is too long for a cell', async () => {
  const long = `${'x'.repeat(32_762)}${'😀'.repeat(20_000)}`;
  const cells = [
    ['=1+1', '007'],
    ['a\x01<b>&', -5],
    ['_x0041_', long],
  ];
  const workbook = await new ExcelJS.Workbook().xlsx.load(await buffer(toWorkbook([table(cells)])));
  const value = (address: string) => workbook.getWorksheet('table')!.getCell(address).value;
  expect(['A2', 'B2', 'A3', 'B3'].map(value)).toEqual(['=1+1', '007', 'a\ufffd<b>&', -5]);
  const continued = workbook.getWorksheet('table continued')!;
  const pieces = [value('B4'), ...continued.getColumn(4).values.slice(2)] as string[];
  expect(pieces.map(({ length }) => length <= 32_767)).toEqual([true, true, true]);
  expect(pieces.join('').replace(' […]', '')).toBe(long);
  expect(continued.getColumn(3).values.slice(2)).toEqual([2, 3]);
});

test.for([toGexf, toGraphml])('a graph is well-formed whatever its labels hold', async (write) => {
  await fc.assert(
    fc.asyncProperty(awkward, async (label) => {
      const nodes = [{ id: 'd1', label, attributes: { key: label }, colour: '#102030' }];
      const found: string[] = [];
      const parser = new SaxesParser();
      parser.on('text', (content) => found.push(content));
      parser.on('attribute', ({ value }) => found.push(value));
      parser
        .write(
          await text(write({ nodes, edges: [{ source: 'd1', target: 'd1', kind: 'cites', weight: 1 }] })),
        )
        .close();
      expect(found.map(squeezed)).toContain(squeezed(legalInXml(label)));
    }),
    RUNS,
  );
});

test('a message keeps its characters, and no text can start a header or another message', async () => {
  await fc.assert(
    fc.asyncProperty(awkward, awkward, awkward, async (subject, name, body) => {
      const parties = [{ role: 'from', address: 'a@example.org', name: `N${name}e` }];
      const mail = { references: [], attachments: [], zoneOffset: -330 };
      const entry = composeMessage({
        id: 'x',
        title: `S${subject}t`,
        text: `${body}\n`,
        date: Date.UTC(2001, 0, 1, 2),
        parties,
        mail,
      }).toString();
      expect(entry).not.toMatch(/^>*From /m);
      expect(entry).toMatch(/^[\n\t -~]*$/);
      const read = await PostalMime.parse(entry);
      expect(read.headers.find(({ key }) => key === 'date')!.value).toBe('Sun, 31 Dec 2000 20:30:00 -0530');
      // The parser evens out line breaks.
      expect([read.from!.address, read.text]).toEqual([
        'a@example.org',
        `${body}\n`.replaceAll('\r\n', '\n'),
      ]);
      expect(squeezed(read.subject!)).toBe(squeezed(`S${subject}t`));
    }),
    RUNS,
  );
});
