import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { insidePolygon } from '../../../app/drawing/geometry.ts';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import { newsletter, series } from '../../bulk-mail.ts';
import { mboxEntry, officeMail, TEAMS } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

/** Every subject ends in the message's number. */
const numberOf = ({ title }) => Number(title.split(' ').at(-1));
const stranger = (number: number, body: string, headers = {}) =>
  mboxEntry(
    {
      'Message-ID': `<${number}@example.org>`,
      From: `visitor${number}@elsewhere.example`,
      Subject: `${number}`,
      ...headers,
    },
    body,
  );
const FOREIGN =
  stranger(900, 'Glacier moraine crevasse.') + stranger(901, 'A crevasse in the moraine of a glacier.');

async function rowsOf({ call }, filter) {
  return call('documents.rows', { ids: (await call('documents.find', { filter })).toSorted() });
}

const numbersOf = async (bench, filter) => (await rowsOf(bench, filter)).map(numberOf);

async function table({ run, path }, what: string) {
  await run('export', { what, out: path(`${what}.json`) });
  return JSON.parse(readFileSync(path(`${what}.json`), 'utf8'));
}

test('additions are placed and marked, nothing old moves, and a new run ends the mark', async () => {
  const office = await clusteredOffice();
  const { add, call, run, keys, clusterWith } = office;
  const scene = async () => {
    await run('layout', { run: 1 });
    const { documents, clusters } = await call('map.scene', { run: 1 });
    const { people } = await call('map.people', { run: 1 });
    const spots = Array.from(documents.ids, (id, row) => [id, documents.x[row], documents.y[row]]);
    return {
      spots,
      clusters,
      marked: documents.newRows?.length,
      people: Object.fromEntries(people.map(({ id, x, y }) => [id, [x, y]])),
    };
  };
  const [before, drawn, record] = [await rowsOf(office, {}), await scene(), await table(office, 'record')];

  expect((await add('second.mbox', officeMail(9, { first: 60 }) + FOREIGN)).placement).toEqual({
    placed: 9,
    unplaced: 2,
  });
  const first = await scene();
  expect((await add('third.mbox', officeMail(3, { first: 69 }))).placement).toEqual({
    placed: 3,
    unplaced: 0,
  });
  expect(await call('runs.get')).toMatchObject({
    id: 1,
    newer: 0,
    unassigned: 2,
    new: { placed: 12, unplaced: 2 },
  });
  const { html } = await office.run('previewReport', { section: ['summary'] });
  expect(html.match(/2 fit none|No cluster fits/g)).toEqual(['2 fit none']);
  const harbour = await clusterWith('cargo');
  expect(harbour).toMatchObject({ size: 24, new: 4 });
  expect(await numbersOf(office, { query: `is:new cluster:${harbour.id}` })).toEqual([61, 64, 67, 70]);
  expect(await numbersOf(office, { isNew: true, clusters: [0] })).toEqual([900, 901]);
  expect(await rowsOf(office, { query: 'NOT is:new' })).toEqual(before);

  const second = await scene();
  expect([second.spots.length, second.marked]).toEqual([72, 12]);
  expect(second.spots.slice(0, 69)).toEqual(first.spots);
  expect(second.spots.slice(0, 60)).toEqual(drawn.spots);
  expect(second.people).toEqual(drawn.people);
  expect(second.clusters).toEqual(drawn.clusters.map((disc) => ({ ...disc, size: 24 })));
  expect(await table(office, 'record')).toEqual(record);

  const exported = new Map((await table(office, 'documents')).map((row) => [numberOf(row), row]));
  expect([1, 61, 900].map((number) => exported.get(number))).toMatchObject([
    { is_new: 0, cluster: harbour.id },
    { is_new: 1, cluster: harbour.id, cluster_shares: expect.stringMatching(`^${harbour.id} `) },
    { is_new: 1, cluster: null },
  ]);
  expect((await table(office, 'clusters')).map((row) => row.new)).toEqual([4, 4, 4]);
  expect((await run('previewReport')).html).toMatch(
    /14 messages came after .* 12 were placed .*; 2 fit none/,
  );

  await run('cluster', { k: 3 });
  expect(await keys({ query: 'is:new' })).toEqual([]);
  await add('fourth.mbox', officeMail(3, { first: 72 }));
  expect(await call('runs.get', { run: 1 })).toMatchObject({ newer: 3, new: { placed: 12 } });
  await call('history.undo');
  expect(await call('runs.get')).toMatchObject({ id: 1, newer: 0, new: { placed: 15 } });
});

test('each gets a matter and a spot inside it, and a reply follows its thread', async () => {
  const bench = workbench();
  const { add, call, run } = bench;
  const words = Object.values(TEAMS).flatMap((team) => team.words.split(' '));
  const random = createRandom(0);
  const note = (number: number) =>
    stranger(
      number,
      Array.from({ length: 12 }, () => words[6 * (number % 6) + randomInteger(random, 6)]).join(' ') +
        ` ${Object.keys(TEAMS)[(number % 6) >> 1]}`.repeat(4),
    );
  await add('first.mbox', Array.from({ length: 72 }, (_, number) => note(number)).join(''));
  await run('cluster', { k: 3, tree: 'topics' });
  await run('layout', { run: 1 });
  const reply = stranger(100, 'Agreed.', { Subject: 'Re: 5', 'In-Reply-To': '<5@example.org>' });
  await add('second.mbox', [72, 73, 74, 75, 76, 77].map(note).join('') + reply);

  const topicOf = new Map(
    (await table(bench, 'documents')).map((row) => [
      row.text.startsWith('Agreed') ? 100 : numberOf(row),
      row.topic,
    ]),
  );
  const topics = (numbers: number[]) => numbers.map((number) => topicOf.get(number));
  expect(topics([72, 73, 74, 75, 76, 77, 100])).toEqual(topics([0, 1, 2, 3, 4, 5, 5]));
  expect(new Set(topics([0, 1, 2, 3, 4, 5])).size).toBe(6);
  expect((await call('topics.list')).find(({ id }) => id === topicOf.get(5))).toMatchObject({
    size: 14,
    count: 14,
    new: 2,
  });
  const { documents, subclusters } = await call('map.scene', { run: 1 });
  const homes = Array.from(documents.newRows, (row) => subclusters[documents.subcluster[row]]);
  expect(homes.map(({ topic }) => topic)).toEqual(topics([0, 1, 2, 3, 4, 5, 5]));
  documents.newRows.forEach((row, at) =>
    expect(insidePolygon(homes[at].outline)({ x: documents.x[row], y: documents.y[row] })).toBe(true),
  );

  // A merge fits nothing, so they stay new and stay where they are.
  await run('steer', { change: { action: 'merge', clusters: [1, 2, 3] } });
  expect((await call('runs.get')).clusters).toMatchObject([{ size: 79, new: 7 }]);
  await run('export', { what: 'record', out: bench.path('merged.json') });
  for (const useProject of [true, false])
    expect(await run('repeat', { record: bench.path('merged.json'), useProject })).toEqual({
      same: true,
      differences: [],
    });
  await run('steer', { change: { action: 'refine' } });
  expect((await call('runs.get')).new).toEqual({ placed: 0, unplaced: 0 });
});

test('a run outlives the removal of what was placed in it, and a correction is placed again', async () => {
  const { add, call, run, path, write, keys, clusterWith } = await clusteredOffice();
  await add('second.mbox', officeMail(6, { first: 60 }));
  await add('notes.csv', 'id,text\nn1,crane vessel berth\nn2,apple pear cider\n');
  expect(await keys({ isNew: true, clusters: [(await clusterWith('cargo')).id] })).toContain('n1');
  write('notes.csv', 'id,text\nn1,stage curtain actor\nn2,apple pear cider\n');
  expect(await run('reread', { source: path('notes.csv') })).toMatchObject({
    corrected: 1,
    placement: { placed: 1 },
  });
  expect(await keys({ isNew: true, clusters: [(await clusterWith('curtain')).id] })).toContain('n1');

  expect(await run('takeOut', { source: path('notes.csv') })).toMatchObject({ documents: 2, runs: 0 });
  await run('remove', { filter: { query: 'subject:61' } });
  expect(await call('runs.get')).toMatchObject({ id: 1, newer: 0, new: { placed: 5 } });
  expect(await clusterWith('cargo')).toMatchObject({ size: 21, new: 1 });
  await run('remove', { filter: { documents: [1] } });
  expect(await call('runs.get')).toBeNull();
});

test('an import that is stopped before its placing says so, and the next job places them', async () => {
  const { call, run, write } = await clusteredOffice();
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === 'Placing new documents' && stop.abort();
  const inputs = [write('second.mbox', officeMail(6, { first: 60 }))];
  await expect(run('import', { inputs }, { signal: stop.signal, onProgress })).rejects.toThrow('cancelled');
  expect(await call('runs.get')).toMatchObject({ newer: 6, new: { placed: 0 } });
  await run('prepare');
  expect(await call('runs.get')).toMatchObject({ newer: 0, new: { placed: 6 } });
});

test('only what a bulk sender sends unasked joins the bulk mail', async () => {
  const bench = workbench();
  await bench.add('first.mbox', officeMail(60) + newsletter(7));
  await bench.run('cluster');
  const bulk = (await bench.call('runs.get')).clusters.at(-1).id;
  const colleague = series(
    1,
    { From: 'petra.lindqvist@example.org', Subject: 'Comet gazette' },
    'Telescope, nebula, comet and eclipse.',
    50,
  );
  await bench.add('second.mbox', newsletter(1, 7) + colleague);
  const [issue, other] = await rowsOf(bench, { isNew: true });
  expect([issue.cluster === bulk, other.cluster === bulk]).toEqual([true, false]);
  expect(await Promise.all([issue, other].map(({ id }) => bench.call('bulk.reason', { id })))).toEqual([
    'known-sender',
    null,
  ]);
});

test('a run of format 1 and imported factors take new documents too', async () => {
  const old = workbench(join(import.meta.dirname, '../../formats/format-1.skein'));
  const { documents } = await old.call('map.scene', { run: 1 });
  await old.add('later.mbox', officeMail(6, { first: 300 }));
  expect((await old.call('runs.get')).clusters).toMatchObject([
    { name: 'Orchard', size: 25, new: 2 },
    { new: 2 },
    { new: 2 },
  ]);
  expect(await numbersOf(old, { isNew: true, clusters: [1] })).toEqual([300, 303]);
  expect((await old.call('map.scene', { run: 1 })).documents.x.subarray(0, 63)).toEqual(documents.x);

  const { add, call, run, write } = workbench();
  await add('first.mbox', officeMail(30));
  const rows = Array.from({ length: 30 }, (_, row) => (row % 3 === 1 ? '0 1' : '1 0'));
  await run('importFactors', { h: write('h.txt', rows.join('\n')) });
  await add('second.mbox', officeMail(6, { first: 30 }));
  expect((await call('runs.get')).clusters).toMatchObject([
    { size: 24, new: 4 },
    { size: 12, new: 2 },
  ]);
});
