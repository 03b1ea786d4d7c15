import { utils, write } from '@e965/xlsx';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { createIdResolver } from '../../../../app/corpus/links.ts';
import { citedDois, issueDate } from '../../../../app/corpus/tables/web-of-science.ts';
import type { DocumentRecord } from '../../../../app/protocol/records.ts';
import { readFiles, readNamed } from './reading.ts';

/** Those inside the corpus, as `citing > cited` by title. */
function linksOf(documents: DocumentRecord[]): string[] {
  const resolve = createIdResolver(
    documents.map(({ id }) => id),
    documents.flatMap(({ id, otherIds = [] }) => otherIds.map((alias) => ({ alias, key: id }))),
  );
  return documents.flatMap(({ title, cites }) =>
    cites.flatMap((id) => resolve(id) ?? []).map((at) => `${title} > ${documents[at].title}`),
  );
}

const names = ({ parties }: DocumentRecord): string[] => parties.map(({ name }) => name);
const tabbed = (...rows: string[]): string => rows.map((row) => row.replaceAll('|', '\t')).join('\n');

describe('Web of Science', () => {
  const tagged = `FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Park, A
   Wen, L
AF Park, Ada
   Wen, Li
TI "Slow kilns
ID CLAY
AB They crack
   less.
PD MAR 15
PY 2019
DI 10.5555/Kiln.1
UT WOS:1
ER

PT J
AU Wen, L
TI Glaze at 5"
ID CLAY
CR Roe B, 1990, POTS
   Park A, 2019, CLAY, V1, P2, DOI [10.5555/x, DOI 10.5555/KILN.1]
PD SPR
PY 2020
UT WOS:2
ER
EF`;
  const rows = [
    'J|Park, A; Wen, L|Park, Ada; Wen, Li|"Slow kilns|CLAY|They crack less.||MAR 15|2019|10.5555/Kiln.1|WOS:1|',
    'J|Wen, L||Glaze at 5"|CLAY||Roe B, 1990, POTS; Park A, 2019, CLAY, DOI 10.5555/KILN.1|SPR|2020||WOS:2|',
  ];
  function workbook(bookType: 'xls' | 'xlsx'): Buffer {
    const header =
      'Publication Type|Authors|Author Full Names|Article Title|Keywords Plus|Abstract|Cited References|Publication Date|Publication Year|DOI|UT (Unique WOS ID)';
    const cells = [header, ...rows].map((row) =>
      row.split('|').map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell || null)),
    );
    return write(utils.book_new(utils.aoa_to_sheet(cells), 'savedrecs'), {
      bookType,
      type: 'buffer',
      bookSST: true,
    }) as Buffer;
  }

  it.each([
    ['tagged text', () => tagged],
    [
      'UTF-16 with tabs',
      () => Buffer.from(`\uFEFF${tabbed('PT|AU|AF|TI|ID|AB|CR|PD|PY|DI|UT', ...rows)}`, 'utf16le'),
    ],
    ['XLS', () => workbook('xls')],
    ['XLSX', () => workbook('xlsx')],
  ])('reads %s, linked by DOI', async (_, content) => {
    const { documents, failed, notices } = await readFiles({ savedrecs: content() });
    expect(documents).toMatchObject([
      { title: '"Slow kilns', text: 'They crack less.', date: Date.UTC(2019, 2, 15) },
      { title: 'Glaze at 5"', text: '', date: Date.UTC(2020, 0) },
    ]);
    expect(documents.map(names)).toEqual([['Park, Ada', 'Wen, Li'], ['Wen, L']]);
    expect(documents[1].fingerprints).toContain('accession:WOS:2');
    expect(linksOf(documents)).toEqual(['Glaze at 5" > "Slow kilns']);
    expect([...failed, ...notices]).toEqual([]);
  });

  it('fails a record that was cut short', async () => {
    const { documents, failed } = await readNamed(tagged.slice(0, -20));
    expect(documents).toHaveLength(1);
    expect(failed).toEqual([expect.stringMatching(/^line 18: .*cut short/)]);
  });

  it('keeps papers that share a DOI apart', async () => {
    const { documents } = await readNamed(
      'Article Title,DOI,UT\nKiln,10.5555/a,WOS:1\nGlaze,10.5555/a,WOS:2\n',
    );
    expect(documents[0].id).toBe('10.5555/a');
    expect(documents[1].fingerprints.filter((print) => documents[0].fingerprints.includes(print))).toEqual(
      [],
    );
  });

  it.each(['MAR', 'MAR-APR', 'MAR 2019', '2019 MAR 1', '2019-03'])('dates an issue of %s', (within) => {
    expect(issueDate('2019', within)).toBe(Date.UTC(2019, 2));
  });

  it('takes an old DOI whole', () => {
    const doi = '10.5555/(sici)1-2(1999)5:1<3::aid-x>3.0.co;2-l';
    expect(citedDois(`Roe B, 1999, DOI ${doi}; Wen L, 2001, DOI 10.5555/b(1)`)).toEqual([
      doi,
      '10.5555/b(1)',
    ]);
  });
});

it("takes Lens's NA for a gap, and links papers by their Lens ids", async () => {
  const { documents } = await readNamed(
    'Lens ID,Title,Date Published,Publication Year,Abstract,PMID,References\n' +
      '001-A,Kiln,,2019,Hot.,77,\n002-B,Glaze,,2020,NA,NA,001-A\n003-C,Slip,,2021,Wet.,NA,002-B; 009-Z\n',
  );
  expect(documents[0]).toMatchObject({ id: '77', date: Date.UTC(2019, 0) });
  expect(documents[1].text).toBe('');
  expect(new Set(documents.map(({ id }) => id)).size).toBe(3);
  expect(linksOf(documents)).toEqual(['Glaze > Kiln', 'Slip > Glaze']);
});

it('keeps NA as an id among codes', async () => {
  const { documents } = await readNamed('id,text\nNA,Namibia\nNO,Norway\n');
  expect(documents.map(({ id }) => id)).toEqual(['NA', 'NO']);
});

it('does not take a yes or no under "Full Text" for the text', async () => {
  const { documents } = await readNamed('Publication Number,Title,Full Text\nEP 1000001 A1,Kiln,yes\n');
  expect(documents).toMatchObject([{ text: '', fields: { 'Full Text': 'yes' } }]);
});

it('does not offer the lists of a patent export as its missing text', async () => {
  const { notices } = await readNamed(
    'Publication Number,Title,Priority Numbers,Gist\n' +
      'EP 1000001 A1,Kiln,US 1 A 20100129;;US 2 A 20100130;;US 3 A 20100131,A kiln that is fired with wood from below\n',
  );
  expect(notices.join()).toContain('if it is one of "Gist", choose');
});

it("leaves out Scopus's placeholders, and cites only the DOIs of its references", async () => {
  const { documents } = await readNamed(
    'Authors,Title,Source title,DOI,Abstract,References,EID\n' +
      '[No author name available],Kiln,Clay,10.5555/k,[No abstract available],,2-s2.0-1\n' +
      'Wen L.,Glaze,Clay,,Thin.,"Roe B., Pots, (1990); Kiln, https://doi.org/10.5555/K, (2019)",2-s2.0-2\n',
  );
  expect(documents).toMatchObject([{ id: '2-s2.0-1', text: '', parties: [] }, { cites: ['10.5555/k'] }]);
  expect(linksOf(documents)).toEqual(['Glaze > Kiln']);
});

it('reads OpenAlex', async () => {
  const { documents } = await readNamed(
    'id,display_name,authorships.author.display_name,referenced_works\n' +
      'https://openalex.org/W1,Kiln,Clay and Glass Guild,\n' +
      'https://openalex.org/W2,Glaze,"Park, Ada|Li Wen",https://openalex.org/W9|https://openalex.org/W1\n',
  );
  expect(documents.map(names)).toEqual([['Clay and Glass Guild'], ['Park, Ada', 'Li Wen']]);
  expect(linksOf(documents)).toEqual(['Glaze > Kiln']);
});

it('reads classic Espacenet, where any publication of a patent may be cited', async () => {
  const { documents } = await readNamed(
    '2 results found\nTitle,Publication number,International classification,Patents cited by the applicant\n' +
      'Kiln,US2012000001 (A1); US8000001 (B2),F27B1/02,\nGlaze,EP2000002 (A1),C03C8/00,US8000001 (B2) JPH0512345 (A)\n',
  );
  expect(documents).toMatchObject([
    { kind: 'patent', id: 'US2012000001A1', patent: { classes: ['F27B1/02'] } },
    { id: 'EP2000002A1', cites: ['US8000001B2', 'JPH0512345A'] },
  ]);
  expect(linksOf(documents)).toEqual(['Glaze > Kiln']);
});

it("joins PatentsView's applications to their grants, and leaves out withdrawn patents", async () => {
  const { documents, excluded, notices } = await readFiles({
    applications: tabbed(
      'pgpub_id|application_id|published_date|application_title',
      '20190000001|15000001|2019-01-03|Kiln, filed',
    ),
    abstracts: tabbed('pgpub_id|application_abstract', '20190000001|A kiln.'),
    claims: tabbed('pgpub_id|claim_sequence|claim_text', '20190000001|2|2. Lid.', '20190000001|1|1. Kiln.'),
    crosswalk: tabbed(
      'pgpub_id|patent_id|application_id',
      '20190000001|9000001|15000001',
      '20190000002|9000002|15000002',
    ),
    grants: tabbed('patent_id|patent_title|withdrawn', '9000001|Kiln|0', '9000002|Oven|0', '9000003|Pot|1'),
    citations: tabbed('patent_id|citation_document_number', '9000001|2019/20190000002'),
  });
  expect(documents).toMatchObject([
    {
      id: '20190000001',
      text: 'A kiln.',
      date: Date.UTC(2019, 0, 3),
      patent: { claims: '1. Kiln.\n2. Lid.', family: 'US15000001' },
    },
    { id: '9000001', patent: { family: 'US15000001' } },
    { id: '9000002', patent: { family: 'US15000002' } },
  ]);
  expect(linksOf(documents)).toEqual(['Kiln > Oven']);
  expect(excluded).toEqual(['line 4: The patent was withdrawn.']);
  expect(notices).toEqual([expect.stringMatching(/^This export gives no priority date/)]);
});

it.each([
  ['shift_jis', 'id,text\n1,窯\n', '窯'],
  ['windows-1252', 'id,text\n1,12 € – d’été\n', '12 € – d’été'],
  ['windows-1252', `id,text\n1,${'clay '.repeat(14_000)}\n2,été\n`, 'été'],
])('refuses %s until it is named (%#)', async (encoding, content, text) => {
  const bytes = iconv.encode(content, encoding);
  await expect(readNamed(bytes)).rejects.toMatchObject({ settings: [{ name: 'encoding' }] });
  expect((await readNamed(bytes, { encoding })).documents.at(-1)?.text).toBe(text);
});

it('blames the encoding, not the column names that it garbles', async () => {
  await expect(readNamed(iconv.encode('番号,本文\n1,窯\n', 'shift_jis'))).rejects.toMatchObject({
    settings: [{ name: 'encoding' }],
  });
});

it("keeps Lens's column # where every row ends in a separator", async () => {
  const { documents } = await readNamed('#,Kind,Publication Number,Title,\n1,A1,EP 1000001 A1,Kiln,\n');
  expect(documents).toMatchObject([{ id: 'EP 1000001 A1', title: 'Kiln' }]);
});

it('leaves out a row of totals whose caption is not under the ids, and one of gaps', async () => {
  const { documents, excluded } = await readNamed('Title,id,Cited\nTotal,1,2\nTotal,,2\n,NA,-\n');
  expect(documents.map(({ id }) => id)).toEqual(['1']);
  expect(excluded).toEqual(['line 3: The row holds totals.', 'line 4: The row holds no values.']);
});

it("joins PatentsView's tables where pandas has added .0 to the numbers", async () => {
  const { documents } = await readFiles({
    applications: 'pgpub_id,application_title\n20190000001,Kiln\n',
    abstracts: 'pgpub_id,application_abstract\n20190000001.0,Hot.\n',
  });
  expect(documents).toMatchObject([{ id: '20190000001', text: 'Hot.' }]);
});
