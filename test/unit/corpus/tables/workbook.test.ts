import ExcelJS from 'exceljs';
import { expect, it } from 'vitest';
import { previewTable } from '../../../../app/corpus/tables/preview.ts';
import { importRequest } from '../../../../app/protocol/importing.ts';
import { readNamed, sourceOf } from './reading.ts';

async function workbook(date1904 = false): Promise<Buffer> {
  const book = new ExcelJS.Workbook();
  book.properties.date1904 = date1904;
  const papers = book.addWorksheet('Papers');
  papers.addRows([
    ['Crafts'],
    [],
    ['ID', 'Title', 'Abstract', 'Date'],
    [
      7,
      { richText: [{ text: 'Hot ' }, { text: 'kilns', font: { bold: true } }] },
      'Clay & <fire>',
      new Date('2020-03-04'),
    ],
    [8, null, { formula: 'B4', result: 'Warp' }],
  ]);
  papers.getCell('A4').numFmt = '000';
  book.addWorksheet('Links').addRows([
    ['source', 'target', 'weight'],
    [7, 8, 1.234],
  ]);
  return Buffer.from(await book.xlsx.writeBuffer());
}

it.each([false, true])('reads every sheet as it is shown (dates from 1904: %s)', async (date1904) => {
  expect(await readNamed(await workbook(date1904))).toMatchObject({
    documents: [
      { id: '007', title: 'Hot kilns', text: 'Clay & <fire>', date: Date.UTC(2020, 2, 4) },
      { id: '8', title: '', text: 'Warp', date: null },
    ],
    links: [{ source: '7', target: '8', weight: 1.234 }],
  });
});

it('reads only the sheet that is asked for, and lists the sheets if there is no such one', async () => {
  expect(await readNamed(await workbook(), { sheet: 'links' })).toMatchObject({
    documents: [],
    links: [{ source: '7' }],
  });
  await expect(readNamed(await workbook(), { sheet: 'Notes' })).rejects.toThrow('"Papers", "Links"');
});

it('previews the first table', async () => {
  expect(await previewTable(sourceOf('book.xlsx', await workbook()), importRequest.parse({}))).toMatchObject({
    kind: 'documents',
    sheets: ['Papers', 'Links'],
    mapping: { idColumn: 'ID', textColumn: 'Abstract' },
    rows: [
      ['007', 'Hot kilns', 'Clay & <fire>', '2020-03-04'],
      ['8', '', 'Warp', ''],
    ],
  });
});
