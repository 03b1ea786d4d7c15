import { type BookType, utils, write } from '@e965/xlsx';
import { describe, expect, it } from 'vitest';
import { MAX_EXPANDED_BYTES } from '../../../../app/protocol/limits.ts';
import { zip } from '../sources/archive-files.ts';
import { compound, doc, extract, integers, png, record } from './files.ts';

const run = (text: string) => `<w:r><w:t>${text}</w:t></w:r>`;
const p = (...runs: string[]) => `<w:p>${runs.join('')}</w:p>`;
const docx = (body: string, parts = {}) =>
  zip({ 'word/document.xml': `<w:document>${body}</w:document>`, ...parts });
const odf = (body: string, parts = {}) =>
  zip({ 'content.xml': `<o>${body}</o>`, 'META-INF/manifest.xml': '<m/>', ...parts });

function workbook(bookType: BookType): Buffer {
  const sheet = utils.aoa_to_sheet([['Rent', 1234.5, 0.25, 123456789012]]);
  Object.assign(sheet.B1, { z: '#,##0.00' });
  Object.assign(sheet.C1, { z: '0%' });
  sheet.A1.c = [{ a: 'Ada', t: 'Ask Bo' }];
  const book = utils.book_new(sheet, 'Costs');
  utils.book_append_sheet(book, utils.aoa_to_sheet([['Łódź']]), 'Kept back');
  book.Workbook = { Sheets: [{ Hidden: 0 }, { Hidden: 2 }] };
  book.Props = { Title: 'Budget', Author: 'Zoë', CreatedDate: new Date('2001-02-03T04:05:06Z') };
  return write(book, { bookType, type: 'buffer' });
}

describe('Word', () => {
  it('docx gives tables, side texts, deletions and a text box once', async () => {
    const box = `<w:txbxContent>${p(run('Draft'))}</w:txbxContent>`;
    const body =
      p(
        '<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>',
        run('Pay in '),
        '<w:del><w:delText>3</w:delText><w:delText>0</w:delText></w:del>',
        `<w:ins>${run('60')}</w:ins>`,
        `<mc:Choice>${box}</mc:Choice><mc:Fallback>${box}</mc:Fallback>`,
        '<w:instrText>PAGE</w:instrText>',
        run(' da'),
        run('ys'),
      ) + `<w:tbl><w:tr><w:tc>${p(run('a'))}</w:tc><w:tc>${p(run('b'))}</w:tc></w:tr></w:tbl>`;
    const sides = ['footnotes', 'comments', 'header1', 'footer1'].map((part) => [
      `word/${part}.xml`,
      p(run(part)),
    ]);
    const core =
      '<c><dc:title>Lease</dc:title><dc:creator>Ada</dc:creator><d:created>2001-02-03T04:05:06Z</d:created></c>';
    expect(await extract(docx(body, { ...Object.fromEntries(sides), 'docProps/core.xml': core }))).toEqual({
      type: 'docx',
      outcome: 'read',
      reason: '',
      text: 'Pay in 60 days [Deleted: 30]\nDraft\na\tb\n\nfootnotes\n\ncomments\n\nheader1\n\nfooter1',
      title: 'Lease',
      author: 'Ada',
      date: Date.UTC(2001, 1, 3, 4, 5, 6),
    });
  });

  it('doc gives both kinds of piece, the results of fields, deletions and embedded files', async () => {
    const streams = { 'ObjectPool/_1/Package': workbook('xlsx'), 'ObjectPool/_2/Equation Native': 'x' };
    const narrow = '\x93Pay\x94 in 3060 days\ra\x07b\x07\x07';
    const found = await extract(doc(narrow, '\x13 REF x \x14Łódź\x15\r', { deleted: '30', streams }));
    expect(found).toMatchObject({
      type: 'doc',
      outcome: 'read',
      text: '“Pay” in 60 days [Deleted: 30]\na\tb\nŁódź',
    });
    expect(found.members).toEqual([{ name: 'object1', bytes: streams['ObjectPool/_1/Package'] }]);
  });

  it('doc keeps a Japanese word that has its reading above it', async () => {
    const field = '\x13EQ \\* jc2 \\o\\ad(\\s\\up 9(とうきょう),東京)\x15駅';
    expect((await extract(doc('', field))).text).toBe('東京駅');
  });

  it('saved as XML keeps its words whole', async () => {
    const xml = `<?xml version="1.0"?><w:wordDocument w:id="7">${p(run('Lea'), run('se'))}</w:wordDocument>`;
    expect((await extract(xml)).text).toBe('Lease');
  });

  it('Word 95 is read in the code page of its language', async () => {
    const header = integers(0x0065a5dc, 0x0419_0000, 0, 0, 0, 0, 32, 35);
    const file = compound({ WordDocument: Buffer.concat([header, Buffer.from([0xe0, 0xea, 0xf2])]) });
    expect((await extract(file)).text).toBe('акт');
  });

  it('gives pictures that may be scans, whatever text it has, and no logos', async () => {
    const parts = { 'word/media/image1.png': png(900, 900), 'word/media/image2.png': png(90, 90) };
    expect((await extract(docx(p(), parts))).members).toMatchObject([{ name: 'image1.png' }]);
    expect((await extract(docx(p(run('Words. '.repeat(50))), parts))).members).toMatchObject([
      { name: 'image1.png' },
    ]);
  });

  it('resolves no entity', async () => {
    const xml = `<!DOCTYPE d [<!ENTITY e SYSTEM "${import.meta.url}">]>${p(run('&e;'))}`;
    expect(await extract(zip({ 'word/document.xml': xml }))).toMatchObject({ outcome: 'failed', text: '' });
  });
});

it.each(['xlsx', 'xls'] as const)('%s gives values as shown, comments and hidden sheets', async (type) => {
  expect(await extract(workbook(type))).toMatchObject({
    type,
    outcome: 'read',
    text: 'Costs\nRent [Comment: Ask Bo]\t1,234.50\t25%\t123456789012\n\nKept back\nŁódź',
    title: 'Budget',
    author: 'Zoë',
    date: Date.UTC(2001, 1, 3, 4, 5, 6),
  });
});

it('a workbook that repeats one long text stops at the limit', async () => {
  const row = (at: number) => `<row r="${at + 1}"><c r="A${at + 1}" t="s"><v>0</v></c></row>`;
  const type = (part: string, kind: string) =>
    `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const file = zip({
    '[Content_Types].xml': `<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${type('workbook', 'sheet.main')}${type('sharedStrings', 'sharedStrings')}</Types>`,
    'xl/workbook.xml':
      '<workbook xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"><sheets><sheet name="A" sheetId="1"/></sheets></workbook>',
    'xl/sharedStrings.xml': `<sst><si><t>${'a'.repeat(1e6)}</t></si></sst>`,
    'xl/worksheets/sheet1.xml': `<worksheet><sheetData>${Array.from({ length: 5000 }, (_, at) => row(at)).join('')}</sheetData></worksheet>`,
  });
  const { outcome, reason } = await extract(file);
  expect([outcome, reason]).toEqual(['failed', expect.stringContaining('20,000,000 characters')]);
});

describe('PowerPoint', () => {
  it('pptx gives the slides in the order shown, each with its notes', async () => {
    const slide = (text: string) => `<a:p><a:t>${text}</a:t></a:p>`;
    const relations = (...targets: string[]) =>
      targets.map((target, at) => `<Relationship Id="r${at}" Target="${target}"/>`).join('');
    const file = zip({
      'ppt/presentation.xml': '<p:sldId id="1" r:id="r1"/><p:sldId id="2" r:id="r0"/>',
      'ppt/_rels/presentation.xml.rels': relations('slides/slide1.xml', '/ppt/slides/slide2.xml'),
      'ppt/slideMasters/slideMaster1.xml': `<m><p:sp><p:ph/>${slide('Type here')}</p:sp><p:sp>${slide('Secret')}</p:sp></m>`,
      'ppt/slides/slide1.xml': slide('Second'),
      'ppt/slides/slide2.xml': slide('First'),
      'ppt/slides/_rels/slide2.xml.rels': relations('../notesSlides/notesSlide1.xml'),
      'ppt/notesSlides/notesSlide1.xml': slide('Do not mention the debt'),
    });
    expect(await extract(file)).toMatchObject({
      type: 'pptx',
      text: 'First\n\nDo not mention the debt\n\nSecond\n\nSecret',
    });
  });

  it('ppt gives slides and notes, and of the master only what slides show', async () => {
    const records = Buffer.concat([
      record(1016, [
        record(3999, integers(0)),
        record(4008, Buffer.from('Type here')),
        record(3999, integers(4)),
        record(4008, Buffer.from('Secret')),
      ]),
      record(1006, [record(4008, Buffer.from('Plan\rGrow'))]),
      Buffer.alloc(4096 - 2 * 8 - 2 * 12 - 3 * 8 - 24),
      record(1008, [record(4000, Buffer.from('Łódź', 'utf16le'))]),
    ]);
    expect(await extract(compound({ 'PowerPoint Document': records }))).toMatchObject({
      type: 'ppt',
      text: 'Secret\nPlan\nGrow\nŁódź',
    });
    expect((await extract(compound({ 'PowerPoint Document': records.subarray(0, -2) }))).outcome).toBe(
      'failed',
    );
  });
});

it('OpenDocument gives notes, deletions and headers apart from the sentence', async () => {
  const note = '<text:note><text:note-citation>1</text:note-citation><text:p>See annex</text:p></text:note>';
  const body = `<text:deletion><text:p>30</text:p></text:deletion><text:p>Pay${note}<text:s/>in <text:span>60</text:span></text:p>`;
  expect((await extract(odf(body, { 'styles.xml': '<text:p>Header</text:p>' }))).text).toBe(
    '[Deleted: 30]\nPay in 60\nSee annex\n\nHeader',
  );
  const sheets = await extract(workbook('ods'), 'costs.ods');
  expect(sheets).toMatchObject({
    type: 'ods',
    text: expect.stringMatching(/^Costs\n.*Ask Bo.*Kept back\nŁódź$/s),
  });
});

it('RTF gives side texts, deletions and each font in its code page', async () => {
  const rtf = String.raw`{\rtf1\ansi\ansicpg10000{\fonttbl{\f1\fcharset204 Arial;}{\f2\fcharset128 Gothic;}}{\info{\title Caf\'8e}{\creatim\yr2001\mo2\dy3}}
{\header Secret}Pay{\footnote See annex} in {\deleted 30}60 {\field{\*\fldinst REF x}{\fldrslt\b\*\cs7 days}}\par
{\f1\'e0\'ea\'f2} {\f2\'83A} \u321?\{{\pict\bin2 }}}{\*\annotation Why?}{\shp{\*\shpinst{\sp{\sn a}}{\shptxt Box}}{\shprslt Box}}}`;
  expect(await extract(rtf)).toMatchObject({
    type: 'rtf',
    outcome: 'read',
    text: 'Pay in 60 days [Deleted: 30]\nакт ア Ł{\nSecret\nSee annex\nWhy?\nBox',
    title: 'Café',
    date: Date.UTC(2001, 1, 3),
  });
  expect((await extract(rtf.slice(0, -1))).outcome).toBe('failed');
});

describe('a bad Office file', () => {
  const filePass = Buffer.from('09081000000605000000000000000000000000002f000600000001000100', 'hex');
  it.each([
    ['a.xlsx', compound({ EncryptionInfo: 'x', EncryptedPackage: 'x' })],
    ['a.doc', doc('a', 'b', { flags: 0x100 })],
    ['b.doc', doc('Permission is restricted', '', { streams: { '\tDRMContent': 'x' } })],
    ['a.xls', compound({ Workbook: filePass })],
    ['a.ppt', compound({ 'PowerPoint Document': 'x', 'Current User': integers(0, 0, 0, 0xf3d1c4df) })],
    ['a.odt', odf('', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' })],
  ])('is encrypted where %s is locked', async (name, bytes) => {
    expect(await extract(bytes, name)).toMatchObject({ type: name.slice(2), outcome: 'encrypted' });
  });

  it.each([
    ['a.docx', docx(p(run('Words')))],
    ['a.doc', doc('Words '.repeat(3000), '')],
    ['a.xlsx', workbook('xlsx')],
    ['a.xls', workbook('xls')],
    ['a.ods', workbook('ods')],
  ])('fails where %s is cut short', async (name, bytes) => {
    for (const share of [0.05, 0.5, 0.75])
      expect(await extract(bytes.subarray(0, bytes.length * share), name)).toMatchObject({
        outcome: 'failed',
        reason: 'The file is cut short or damaged.',
      });
  });

  it('is refused by the size that it states', async () => {
    const bytes = docx('');
    bytes.writeUInt32LE(MAX_EXPANDED_BYTES + 1, bytes.indexOf('PK\x01\x02') + 24);
    expect(await extract(bytes)).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('512 MB'),
    });
  });
});
