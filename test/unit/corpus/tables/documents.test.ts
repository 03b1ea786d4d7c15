import { stringify } from 'csv-stringify/sync';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { readFiles, readNamed, type Outcome } from './reading.ts';

const HEADER = ['id', 'title', 'text', 'label', 'date', 'shelf'];
const ROWS = [
  ['007', 'Café kilns', 'Heat, then "soak";\nthen cool', 'clay', '2020-03-14', 'A'],
  ['8', 'Looms', '', 'cloth', '2021-01-02', ''],
];
const CLEAN = stringify([HEADER, ...ROWS]);

const ids = ({ documents }: Outcome): string[] => documents.map(({ id }) => id);
const days = ({ documents }: Outcome): (string | null)[] =>
  documents.map(({ date }) => (date === null ? null : new Date(date).toISOString().slice(0, 10)));

describe('a table of documents', () => {
  it('keeps ids as written, rows without text, and other columns', async () => {
    const { documents, notices } = await readNamed(CLEAN);
    expect(documents).toMatchObject([
      {
        kind: 'text',
        id: '007',
        title: 'Café kilns',
        text: ROWS[0][2],
        label: 'clay',
        date: Date.UTC(2020, 2, 14),
        fields: { shelf: 'A' },
      },
      { id: '8', text: '', fingerprints: ['id:8'] },
    ]);
    expect(notices).toEqual([]);
  });

  const records = ROWS.map((row) => Object.fromEntries(HEADER.map((name, index) => [name, row[index]])));
  it.each<[string, string | Buffer]>([
    ['semicolons', stringify([HEADER, ...ROWS], { delimiter: ';' })],
    ['tabs', stringify([HEADER, ...ROWS], { delimiter: '\t' })],
    ['spaces after separators', stringify([HEADER, ...ROWS], { delimiter: ', ', quoted: true })],
    ['Windows line ends and a byte-order mark', `\uFEFF${CLEAN.replaceAll('\n', '\r\n')}`],
    ['old Mac line ends', CLEAN.replaceAll('\n', '\r')],
    ['UTF-16', iconv.encode(CLEAN, 'utf16le', { addBOM: true })],
    ['decomposed accents', CLEAN.normalize('NFD')],
    ['a title and empty rows', `Crafts of 2021\nSource,Archive\n\n${CLEAN}\n,,,,,\n`],
    ['a code fence', `\`\`\`csv\n${CLEAN}\`\`\`\n`],
    ['other names', stringify([['Doc ID', 'TITLE ', 'Abstract', 'Category', 'Published', 'shelf'], ...ROWS])],
    ['columns in reverse', stringify([HEADER, ...ROWS].map((row) => row.toReversed()))],
    ['two files joined', stringify([HEADER, ROWS[0], HEADER, ROWS[1]])],
    ['JSON Lines', records.map((record) => JSON.stringify(record)).join('\n')],
    ['a JSON array', JSON.stringify(records, null, 2)],
    ['a JSON array on one line', JSON.stringify(records)],
    ['a JSON answer', JSON.stringify({ total: 2, data: records }, null, 1)],
  ])('reads the same with %s', async (_, content) => {
    const { documents, failed } = await readNamed(content);
    expect(documents).toEqual((await readNamed(CLEAN)).documents);
    expect(failed).toEqual([]);
  });

  it('asks for the encoding rather than lose characters, and takes it', async () => {
    const bytes = iconv.encode(CLEAN, 'windows-1252');
    await expect(readNamed(bytes)).rejects.toMatchObject({ settings: [{ name: 'encoding' }] });
    expect((await readNamed(bytes, { encoding: 'windows-1252' })).documents[0].title).toBe('Café kilns');
    await expect(readNamed(bytes, { encoding: 'klingon' })).rejects.toThrow('no such encoding');
  });

  it('names the columns and the flag when it cannot find the text', async () => {
    const content = 'ref,prose\n1,Wet clay\n';
    await expect(readNamed(content)).rejects.toThrow(/"ref", "prose".*choose its text column/);
    await expect(readNamed(content, { textColumn: 'words' })).rejects.toThrow(/"ref", "prose"/);
    const { documents } = await readNamed(content, { idColumn: '1', textColumn: 'Prose' });
    expect(documents).toMatchObject([{ id: '1', text: 'Wet clay' }]);
  });

  it('makes ids that differ between tables and stay the same between imports', async () => {
    const files = { 'a.csv': 'text\nsame\nsame\n', 'b.csv': 'text\nsame\nother\n' };
    const first = ids(await readFiles(files));
    expect(new Set(first).size).toBe(4);
    expect(ids(await readFiles(files))).toEqual(first);
  });

  it('is of patents where it has claims or publication numbers', async () => {
    const [withClaims] = (await readNamed('id,title,claims,cpc\n1,Kiln,1. A kiln.,F27B 1/00; C04B33/32\n'))
      .documents;
    expect(withClaims).toMatchObject({
      kind: 'patent',
      patent: { claims: '1. A kiln.', classes: ['F27B1/00', 'C04B33/32'] },
    });
    expect((await readNamed('id,title\nEP0012345,Kiln\n')).documents).toMatchObject([
      { kind: 'patent', id: 'EP0012345' },
    ]);
  });

  it.each([
    ['Park, Ada', ['Park, Ada']],
    ['Ada Park, Li Wen', ['Ada Park', 'Li Wen']],
    ['Park, Ada and Wen, Li', ['Park, Ada', 'Wen, Li']],
    ['Park, A., Wen, L.', ['Park, A.', 'Wen, L.']],
    ['Ada Park, Li Wen and Bo Ek', ['Ada Park', 'Li Wen', 'Bo Ek']],
    ["['Park, Ada', 'Li Wen']", ['Park, Ada', 'Li Wen']],
  ])('splits the authors %s', async (authors, names) => {
    const { documents } = await readNamed(
      stringify([
        ['id', 'title', 'authors'],
        ['1', 'Kiln', authors],
      ]),
    );
    expect(documents[0].parties.map(({ name }) => name)).toEqual(names);
  });

  it('does not take a count of citations for an id', async () => {
    const { documents } = await readNamed('id,title,citations\n1,Kiln,2\n2,Loom,40\n');
    expect(documents[0]).toMatchObject({ cites: [], fields: { citations: '2' } });
  });

  it('leaves the stray files of a mail folder alone', async () => {
    const files = {
      '1.cats': '1,3,2\n3,5,2\n',
      'categories.txt': 'Format of each line:\nn1,n2,n3\n\nname, date and text\n',
      README: 'Title\nSome mail\n',
    };
    expect((await readFiles(files)).skipped).toEqual(Object.keys(files));
  });

  it('gives back any cells that a CSV writer wrote', async () => {
    const cell = fc.string({ unit: fc.constantFrom(...'ab é語,;\t"\n|#') }).map((text) => text.trim());
    const rows = fc.array(fc.tuple(cell, cell), { minLength: 1 });
    const property = fc.asyncProperty(rows, fc.constantFrom(',', ';', '\t'), async (cells, delimiter) => {
      const content = stringify([['id', 'title', 'text'], ...cells.map((row, index) => [index, ...row])], {
        delimiter,
      });
      expect((await readNamed(content)).documents.map(({ title, text }) => [title, text])).toEqual(cells);
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('a bad row', () => {
  it.each([
    ['an unclosed quote', '2,"Loom,Warp'],
    ['a separator too many', '2,Loom,Warp,weft'],
    ['a lone cell', 'page 2 of 2'],
  ])('with %s costs only itself', async (_, line) => {
    for (const last of ['4,Forge,Iron', '4,Forge,"Iron, hot"']) {
      const outcome = await readNamed(`id,title,text\n1,Kiln,"two\nlines"\n${line}\n3,Mill,Grain\n${last}\n`);
      expect(ids(outcome)).toEqual(['1', '3', '4']);
      expect(outcome.failed).toEqual([expect.stringMatching(/^line 4: /)]);
    }
  });

  it('is reported where two stray quotes enclose whole rows', async () => {
    const outcome = await readNamed('id,title,text\n1,Kiln,"Clay\n2,Loom,Warp\n3,Disk,Of 5"\n4,Mill,Grain\n');
    expect(outcome.notices).toEqual([expect.stringMatching(/quotation mark.*line 2/)]);
  });

  it('is read where a quote is only text', async () => {
    const { documents } = await readNamed('id\ttitle\ttext\n1\tA 5" disk\t"Round" things\n2\t"Open\tend\n');
    expect(documents).toMatchObject([
      { title: 'A 5" disk', text: '"Round" things' },
      { title: '"Open', text: 'end' },
    ]);
  });

  it('never hides the sound rows around it', async () => {
    const junk = fc.string({ unit: fc.constantFrom(...'x,"') });
    const property = fc.asyncProperty(junk, async (line) => {
      const outcome = await readNamed(`id,title,text\na,Kiln,Clay\n${line}\nb,Loom,Warp\nc,"Mill",Grain\n`);
      expect(ids(outcome)).toEqual(expect.arrayContaining(['a', 'b', 'c']));
    });
    await fc.assert(property, { seed: 2, numRuns: 200 });
  });
});

describe('a column of dates', () => {
  const table = (...dates: string[]): string =>
    stringify([['id', 'text', 'date'], ...dates.map((date, id) => [id, 'x', date])]);

  it('takes its order from any row, however far down', async () => {
    const early = Array<string>(300).fill('01/02/2024');
    expect(days(await readNamed(table(...early, '25/02/2024')))[0]).toBe('2024-02-01');
    expect(days(await readNamed(table(...early, '02/25/2024')))[0]).toBe('2024-01-02');
  });

  it('is refused where no row tells, or where rows disagree', async () => {
    await expect(readNamed(table('01/02/2024'))).rejects.toThrow(
      /"01\/02\/2024".*line 2.*order of day, month and year/,
    );
    await expect(readNamed(table('01/02/2024', '25/02/2024', '02/25/2024'))).rejects.toMatchObject({
      settings: [{ name: 'dateOrder' }],
    });
    expect(days(await readNamed(table('01/02/2024'), { dateOrder: 'mdy' }))).toEqual(['2024-01-02']);
  });

  it('leaves an unreadable date unknown, and says so', async () => {
    const { documents, notices } = await readNamed(table('last spring'));
    expect(documents).toMatchObject([{ date: null, fields: { date: 'last spring' } }]);
    expect(notices).toEqual(['Dates that cannot be read stay unknown (line 2).']);
  });
});

describe('records that are not delimited', () => {
  it('reads JSON Lines with a broken line, a huge id and a late key', async () => {
    const early = Array.from({ length: 250 }, (_, id) => `{"id":${id},"title":"Kiln"}`);
    const late =
      '{"id":9007199254740993,"abstract":"Clay","venue":{"raw":"Pots"},"authors":[{"name":"Ada Park"}],"references":[3,4]}';
    const { documents, failed } = await readNamed(['{"id":', ...early, late].join('\n'));
    expect(failed).toEqual([expect.stringMatching(/^line 1: /)]);
    expect(documents).toHaveLength(251);
    expect(documents[250]).toMatchObject({
      id: '9007199254740993',
      text: 'Clay',
      label: 'Pots',
      cites: ['3', '4'],
      parties: [{ name: 'Ada Park' }],
    });
  });

  it('reads the tagged text of AMiner', async () => {
    const content =
      '2\n#*Kilns\n#@Ada Park,Li Wen\n#t1999\n#cPots\n#index1\n#%2\n#%3\n#!Hot clay\n\n#*Looms\n#year2001\n#confCloth\n#citation4\n#index2\n#%\n';
    expect((await readFiles({ dblp: content })).documents).toMatchObject([
      {
        id: '1',
        title: 'Kilns',
        text: 'Hot clay',
        label: 'Pots',
        date: Date.UTC(1999, 0),
        cites: ['2', '3'],
        parties: [{ name: 'Ada Park' }, { name: 'Li Wen' }],
      },
      { id: '2', label: 'Cloth', date: Date.UTC(2001, 0), cites: [] },
    ]);
  });

  it('hands a table of raw messages to the mail reader', async () => {
    const message = 'Message-ID: <1@example.org>\nFrom: ada@example.org\nSubject: Kiln\n\nIt is hot.';
    const { documents } = await readNamed(
      stringify([
        ['file', 'message'],
        ['park-a/sent/1.', message],
      ]),
    );
    expect(documents).toMatchObject([{ kind: 'mail', title: 'Kiln' }]);
  });
});
