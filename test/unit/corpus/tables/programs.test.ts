// Tables of documents as particular programs write them.

import { describe, expect, it } from 'vitest';
import { readNamed } from './reading.ts';

describe('a data frame', () => {
  it.each([
    ['by columns', { id: { 0: 'a', 1: 'b' }, title: { 0: 'Kiln', 1: 'Loom' }, text: { 0: 'clay', 1: null } }],
    ['by columns, with ids as its index', { title: { a: 'Kiln', b: 'Loom' }, text: { a: 'clay', b: null } }],
    ['as lists', { id: ['a', 'b'], title: ['Kiln', 'Loom'], text: ['clay', ''] }],
    [
      'split',
      {
        columns: ['id', 'title', 'text'],
        index: [0, 1],
        data: [
          ['a', 'Kiln', 'clay'],
          ['b', 'Loom', null],
        ],
      },
    ],
  ])('saved as JSON %s gives its rows', async (_, frame) => {
    for (const indent of [0, 2]) {
      expect((await readNamed(JSON.stringify(frame, null, indent))).documents).toMatchObject([
        { id: 'a', title: 'Kiln', text: 'clay' },
        { id: 'b', title: 'Loom', text: '' },
      ]);
    }
  });

  it('has no class called NA', async () => {
    const { documents } = await readNamed('id,text,label\n1,clay,NA\n2,wool,cloth\n');
    expect(documents.map(({ label }) => label)).toEqual([undefined, 'cloth']);
  });

  it('saved without its header is refused, not split at its spaces', async () => {
    await expect(readNamed('1,Some title,some text here\n2,Other title,other text here\n')).rejects.toThrow(
      /choose its text column/,
    );
  });
});

describe('a table of mail', () => {
  it.each([
    'id,from,to,subject,body\n1,Ada Stone <ada@x.org>,"Reed, Bo <bo@x.org>; cy@x.org",Kiln,clay\n',
    `id,sender,recipients,text\n1,Ada Stone <ada@x.org>,"['Reed, Bo <bo@x.org>', 'cy@x.org']",clay\n`,
    'Subject,Body,From: (Name),From: (Address),To: (Name),To: (Address)\nKiln,clay,Ada Stone,ada@x.org,"Reed, Bo;cy@x.org",bo@x.org;cy@x.org\n',
    'id,from,to,title,text,claims\n1,Ada Stone <ada@x.org>,"Reed, Bo <bo@x.org>; cy@x.org",Kiln,clay,\n',
  ])('keeps its people: %j', async (content) => {
    const [{ kind, text, parties, fields }] = (await readNamed(content)).documents;
    expect({ kind, text, fields }).toEqual({ kind: 'mail', text: 'clay', fields: {} });
    expect(parties).toEqual([
      { role: 'from', name: 'Ada Stone', address: 'ada@x.org' },
      { role: 'to', name: 'Reed, Bo', address: 'bo@x.org' },
      { role: 'to', name: '', address: 'cy@x.org' },
    ]);
  });

  it('may have any column names that the request gives', async () => {
    const content = 'Absender,An,text\nada,bo; cy,clay\n';
    const [{ kind, parties }] = (await readNamed(content, { fromColumn: 'Absender', toColumn: 'An' }))
      .documents;
    expect([kind, parties.map(({ role, name }) => `${role} ${name}`)]).toEqual([
      'mail',
      ['from ada', 'to bo', 'to cy'],
    ]);
  });

  it('is not one whose from and to are places', async () => {
    expect((await readNamed('id,subject,from,to\n1,Ferry,Oslo,Kiel\n')).documents).toMatchObject([
      { kind: 'text', parties: [], fields: { from: 'Oslo', to: 'Kiel' } },
    ]);
  });
});

describe('a table of patents', () => {
  it('is known by its classes, whatever its ids, and so can be filtered', async () => {
    const content = 'id,title,abstract,cpc\nP1,Blade,wind,F03D1/06\nP2,Probe,sound,A61B8/00\n';
    const { documents, excluded } = await readNamed(content, { cpc: ['A61B'] });
    expect(documents).toMatchObject([{ id: 'P2', patent: { classes: ['A61B8/00'] } }]);
    expect(excluded).toHaveLength(1);
  });

  it('may list several publications, dates and people in a cell', async () => {
    const header = 'Title;Inventors;Applicants;Publication number;Publication date;Family number\n';
    const row =
      'Blade;"STONE ADA [US]\nREED BO [DE]";MILL INC [US];"EP1000001A1\nEP1000001B1";"2002-03-04\n2005-06-07";012\n';
    expect((await readNamed(header + row)).documents).toMatchObject([
      {
        id: 'EP1000001A1',
        date: Date.UTC(2002, 2, 4),
        parties: [{ name: 'STONE ADA' }, { name: 'REED BO' }, { name: 'MILL INC' }],
        patent: { family: '012' },
        fields: { 'Publication number': 'EP1000001A1\nEP1000001B1' },
      },
    ]);
  });

  it('is the only kind that years choose among, and any other says so', async () => {
    const { documents, notices } = await readNamed('id,text,date\n1,clay,2001-01-01\n', { fromYear: 2020 });
    expect([documents.length, notices]).toEqual([1, [expect.stringContaining('were not applied')]]);
  });
});

it('names the lists of a JSON file that it does not read', async () => {
  const tables = { documents: [{ id: 'a', text: 'clay' }], links: [{ source: 'a', target: 'b' }] };
  const { documents, notices } = await readNamed(JSON.stringify(tables));
  expect([documents.length, notices]).toEqual([1, [expect.stringContaining('"links"')]]);
});
