import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFilter } from '../../../app/cli/selecting.ts';
import { mboxEntry } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const SHELF = 'id,ref,title,text\na,1,A,clay\nb,2,B,wool\nb,3,C,flax\nd,4,D,reed\n';

async function shelf() {
  const bench = workbench();
  const source = bench.write('shelf.csv', SHELF);
  await bench.run('import', { inputs: [source], idColumn: 'ref' });
  const tag = (query: string, ...add: string[]) => bench.call('edit.tag', { filter: { query }, add });
  const note = (query: string, note: string) => bench.call('edit.note', { filter: { query }, note });
  const table = async (options = { notes: true }) => {
    const { out } = await bench.run('export', { what: 'documents', out: bench.path('d.json'), ...options });
    return JSON.parse(readFileSync(out, 'utf8')).map(({ id, tags, note }) => [id, tags, note].join('|'));
  };
  return { ...bench, source, tag, note, table };
}

test('tags add up, filter together, and undo leaves those that were there before', async () => {
  const { call, keys, tag, service } = await shelf();
  await tag('clay', 'Hot', 'privileged');
  expect(await tag('clay OR wool', ' hot ')).toMatchObject({ matched: 2, added: [{ tag: 'Hot', count: 1 }] });
  expect(await keys({ tag: 'Hot' })).toEqual(['1', '2']);
  expect(await keys({ not: { tag: 'Hot' } })).toEqual(['3', '4']);
  expect(await keys(await readFilter(service, { tag: ['hot', 'privileged'] }))).toEqual(['1']);
  expect(await keys(await readFilter(service, { tag: ['hot'], id: ['2', '3'] }))).toEqual(['2']);
  await expect(readFilter(service, { tag: ['hit'] })).rejects.toThrow(/no tag “hit”; it has “Hot”/);
  await expect(readFilter(service, { id: ['9'] })).rejects.toThrow(/no document with the id “9”/);
  await expect(tag('clay', 'a; b')).rejects.toThrow(/semicolon/);

  expect((await tag('clay', 'hot')).changed).toBe(0);
  expect((await call('history.undo')).description).toBe('Tag a document “Hot”');
  expect(await keys({ tag: 'Hot' })).toEqual(['1']);
  await call('edit.tag', { filter: {}, remove: ['hot'] });
  expect(await call('documents.counts', { filter: {}, facet: 'tag' })).toEqual([
    { value: 'privileged', count: 1 },
  ]);
  await call('history.undo');
  expect(await keys({ tag: 'Hot', all: [{ tag: 'privileged' }] })).toEqual(['1']);
});

test('a key stays with its tag through renaming and merging, and both can be undone', async () => {
  const { call, tag, table } = await shelf();
  const listed = async () => (await call('tags.list')).map(({ tag, key, count }) => `${key} ${tag} ${count}`);
  await tag('clay OR wool', 'zeal');
  await tag('wool OR flax OR reed', 'art');
  await call('edit.renameTag', { tag: 'zeal', name: 'Zeal' });
  expect(await listed()).toEqual(['2 art 3', '1 Zeal 2']);
  const before = await table();
  await call('edit.renameTag', { tag: 'zeal', name: 'ART' });
  expect(await listed()).toEqual(['2 art 4']);
  await call('history.undo');
  expect(await table()).toEqual(before);
  await call('edit.tagKey', { tag: 'art', key: 1 });
  expect(await listed()).toEqual(['1 art 3', 'null Zeal 2']);
});

const letter = (id: string, hour: number, headers = {}) =>
  mboxEntry(
    {
      'Message-ID': `<${id}@x.org>`,
      Date: `2 Jan 2002 ${hour}:00 +0000`,
      From: 'a@x.org',
      To: 'b@x.org',
      Subject: id,
      ...headers,
    },
    `All about the ${id}`,
  );

test('a preview counts the rest of the threads, and changes nothing', async () => {
  const { add, call, keys } = workbench();
  const reply = { Subject: 'Re: quay', 'In-Reply-To': '<quay@x.org>' };
  await add('a.mbox', letter('quay', 10) + letter('crane', 11, reply) + letter('cider', 12));
  const request = { filter: { query: 'crane' }, add: ['hot'], threads: true };
  const preview = await call('tags.preview', request);
  expect(preview).toMatchObject({ matched: 1, fromThreads: 1, changed: 2 });
  expect(await call('tags.list')).toEqual([]);
  expect(await call('edit.tag', request)).toEqual(preview);
  expect(await keys({ tag: 'hot' })).toEqual(await keys({ query: 'quay' }));

  expect(preview).toMatchObject({ setAside: 0, outside: 0 });
  const { id } = await call('analyses.create', { name: 'Cranes', filter: { query: 'crane' } });
  expect(await call('tags.preview', { ...request, analysis: id })).toMatchObject({
    setAside: 0,
    outside: 1,
  });
  await call('edit.setAside', { filter: { query: 'quay -crane' }, reason: 'Private' });
  expect(await call('tags.preview', request)).toMatchObject({ fromThreads: 1, setAside: 1, outside: 0 });
});

test.each([{ tag: 'Hot' }, { query: 'tag:hot' }])(
  'an analysis of %j follows the tag’s new names',
  async (filter) => {
    const { call, add, tag, keys } = await shelf();
    await tag('clay', 'Hot');
    const { id } = await call('analyses.create', { name: 'Part', filter });
    const chosenBy = async () => (await call('analyses.list')).at(-1).chosenBy;
    const before = await chosenBy();
    await call('edit.renameTag', { tag: 'Hot', name: 'Warm' });
    await call('history.undo');
    expect(await chosenBy()).toBe(before);
    await call('history.redo');
    await call('edit.renameTag', { tag: 'Warm', name: 'Key' });
    expect(await chosenBy()).toBe(`${before}, where the tag “Hot” is now “Key”`);
    await add('later.csv', 'id,text\ne,silk\nf,hemp\n');
    await tag('silk', 'Key');
    await tag('hemp', 'hot');
    await call('analyses.takeIn', { id });
    expect(await keys({ analysis: id })).toEqual(['e', '1']);
  },
);

test('typing a note is one step for each document, and notes are exported only when asked for', async () => {
  const { call, table, keys } = await shelf();
  for (const [document, note] of [
    [1, 'A'],
    [1, 'Ask'],
    [2, 'Wait'],
  ])
    await call('edit.typeNote', { document, note });
  expect(await call('notes.preview', { filter: {}, note: 'Ask' })).toEqual({
    matched: 4,
    changed: 3,
    replaced: 1,
  });
  expect(await table({ notes: false })).toEqual(['1||', '2||', '3||', '4||']);
  await call('history.undo');
  expect(await table()).toEqual(['1||Ask', '2||', '3||', '4||']);
  await call('history.undo');
  expect(await keys({ noted: true })).toEqual([]);
});

test('rows that are joined keep the tags and notes of both, and the history still works', async () => {
  const { run, call, source, tag, note, table } = await shelf();
  await tag('wool', 'both', 'first');
  await tag('flax', 'both', 'second', 'slip');
  await call('edit.tag', { filter: {}, remove: ['slip'] });
  await note('wool', 'One');
  await note('flax', 'Two');
  await run('reread', { source, idColumn: 'id' });
  const joined = ['a||', 'b|both; first; second|One\n\nTwo', 'd||'];
  expect(await table()).toEqual(joined);
  while (await call('history.undo'));
  while (await call('history.redo'));
  expect(await table()).toEqual(joined);
});

test('a row that its file no longer gives stays for its tag or note, and taking the file out counts them', async () => {
  const { run, call, write, source, tag, note, table } = await shelf();
  await tag('wool', 'hot');
  await note('flax', 'Ask');
  write('shelf.csv', 'id,ref,title,text\na,1,A,clay\n');
  await run('reread', { source });
  expect(await table()).toEqual(['1||', '2|hot|', '3||Ask']);
  expect(await call('sources.losses', { source })).toMatchObject({ tags: 1, notes: 1 });
});

test('tags and notes leave the file with their document', async () => {
  const { run, file, tag, note, table } = await shelf();
  await tag('clay', 'Zqtag');
  await tag('clay OR wool', 'hot');
  await note('clay', 'Zqdraft');
  await note('clay', 'Zqnote');
  await run('remove', { filter: { query: 'clay' } });
  expect(await table()).toEqual(['2|hot|', '3||', '4||']);
  expect(readFileSync(file, 'latin1')).not.toMatch(/Zq(?:tag|draft|note)/);
});

test('a project of format 1 takes tags, and its own history undoes and redoes under them', async () => {
  const { call, keys } = workbench('test/formats/format-1.skein');
  const state = async () => [
    await call('documents.counts', { filter: {}, facet: 'label' }),
    await keys({ tag: 'hot' }),
  ];
  await call('edit.tag', { filter: { label: 'harbour' }, add: ['hot'] });
  const before = await state();
  while (await call('history.undo'));
  expect(await state()).not.toEqual(before);
  expect(await call('tags.list')).toEqual([]);
  while (await call('history.redo'));
  expect(await state()).toEqual(before);
});
