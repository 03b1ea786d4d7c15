import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readFilter } from '../../../app/cli/selecting.ts';
import { WHOLE_PROJECT } from '../../../app/protocol/analyses.ts';
import { officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

const FORMAT_1 = `${import.meta.dirname}/../../formats/format-1.skein`;
/** The orchard and the harbour, which is two thirds of the office. */
const OUTDOORS = { not: { query: 'from:Odile OR from:Ravi OR from:Yusuf' } };

async function outdoors() {
  const bench = await clusteredOffice();
  const { id: analysis } = await bench.call('analyses.create', { name: 'Outdoors', filter: OUTDOORS });
  const { run: own } = await bench.run('cluster', { analysis, k: 2 });
  const listed = async () =>
    (await bench.call('analyses.list')).map(({ name, documents }) => `${name} ${documents}`);
  const exported = async (what, name, options = {}) =>
    readFileSync((await bench.run('export', { what, out: bench.path(name), ...options })).out, 'utf8');
  return { ...bench, analysis, own, listed, exported };
}

test('an analysis has its own documents, runs, words and map, and leaves its parent as it was', async () => {
  const { call, run, analysis, own, exported } = await outdoors();
  expect(await call('documents.find', { analysis, filter: {} })).toHaveLength(40);
  expect(await call('documents.find', { filter: {} })).toHaveLength(60);
  expect(await call('runs.get', { analysis })).toMatchObject({
    id: own,
    newer: 0,
    clusters: [{ size: 20 }, { size: 20 }],
  });
  expect(await call('runs.list')).toMatchObject([{ id: 1 }]);
  // A run alone says whose it is.
  const steered = await run('steer', { run: own, change: { action: 'split', cluster: 1 } });
  expect(await call('analyses.list')).toMatchObject([{ run: 1 }, { run: steered.run, runs: 2 }]);
  await run('layout', { run: steered.run });
  expect((await call('map.scene', { run: steered.run })).documents.ids).toHaveLength(40);
  await expect(run('steer', { analysis, change: { action: 'seed', words: ['matinee'] } })).rejects.toThrow(
    /not among the words/,
  );
  expect(await exported('tables', 't.json', { analysis })).not.toMatch(/matinee|Marchetti/);
});

test('after Undo the command line means the run on screen', async () => {
  const { call, run, service } = await clusteredOffice();
  await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  await call('history.undo');
  const filter = await readFilter(service, { cluster: [1] });
  expect(await run('remove', { filter })).toEqual({ removed: 20 });
});

test('the command line finds an analysis by its name or its run, and refuses a mix', async () => {
  const { service, own, keys } = await outdoors();
  expect(await keys(await readFilter(service, { run: own }))).toHaveLength(40);
  expect(await readFilter(service, { analysis: ' outdoors', cluster: [1] })).toMatchObject({ run: own });
  await expect(readFilter(service, { analysis: 'Outdoors', run: 1 })).rejects.toThrow(/has no run 1/);
  await expect(readFilter(service, { analysis: 'Indoors' })).rejects.toThrow(
    /no analysis “Indoors”; it has .*“Outdoors”/,
  );
});

test('members are frozen, and later imports join a whole trail only when asked', async () => {
  const { add, call, run, analysis, listed } = await outdoors();
  const harbour = { query: 'from:Petra OR from:Casimir OR from:Noor OR from:Odile' };
  const { id } = await call('analyses.create', { analysis, name: 'Harbour', filter: harbour });
  await add('more.mbox', officeMail(12, { first: 60 }));
  const frozen = ['Whole project 72', 'Outdoors 40', 'Harbour 20'];
  expect(await listed()).toEqual(frozen);
  expect(await call('analyses.newer', { id })).toBe(4);
  expect(await call('analyses.takeIn', { id })).toEqual({ added: 4 });
  expect(await listed()).toEqual(['Whole project 72', 'Outdoors 48', 'Harbour 24']);
  expect(await call('runs.get', { analysis })).toMatchObject({ newer: 0, new: { placed: 8 } });
  await call('history.undo');
  expect(await call('runs.get', { analysis })).toMatchObject({
    new: { placed: 0 },
    clusters: [{ size: 20 }, { size: 20 }],
  });
  expect(await listed()).toEqual(frozen);

  // What is made from an analysis that lags behind is offered the same documents.
  const late = await call('analyses.create', { analysis, name: 'Late', filter: harbour });
  await call('analyses.takeIn', { id: analysis });
  expect(await call('analyses.newer', { id: late.id })).toBe(4);
  const { clusters } = await run('steer', { analysis, change: { action: 'refine' } });
  expect(clusters).toMatchObject([{ size: 24 }, { size: 24 }]);
});

test('a cluster’s analysis is offered the later documents that fit that cluster', async () => {
  const { add, call, keys, clusterWith } = await clusteredOffice();
  const clusters = [(await clusterWith('cargo')).id];
  const inside = await call('analyses.create', { name: 'Harbour', filter: { clusters } });
  const outside = await call('analyses.create', { name: 'Others', filter: { not: { clusters } } });
  await add('more.mbox', officeMail(12, { first: 60 }));
  expect(await call('analyses.newer', { id: outside.id })).toBe(8);
  await call('analyses.takeIn', { id: inside.id });
  expect(await keys({ analysis: inside.id })).toEqual(
    await keys({ query: 'from:Petra OR from:Casimir OR from:Noor' }),
  );
});

test('a query still takes in after a tag that it names has gone', async () => {
  const { add, call, clusterWith } = await clusteredOffice();
  await call('edit.tag', { filter: { query: 'matinee' }, add: ['Hot'] });
  const query = `tag:hot OR cluster:${(await clusterWith('cargo')).id}`;
  const { id } = await call('analyses.create', { name: 'Mixed', filter: { query } });
  await call('edit.tag', { filter: {}, remove: ['Hot'] });
  await add('more.mbox', officeMail(12, { first: 60 }));
  expect(await call('analyses.takeIn', { id })).toEqual({ added: 4 });
});

test('renaming and deleting can be undone, and lose no run or name', async () => {
  const { call, analysis, own, listed } = await outdoors();
  await call('edit.cluster', { run: own, cluster: 1, name: 'First' });
  await call('analyses.create', { analysis, name: 'Part', filter: { clusters: [1] } });
  await expect(call('analyses.rename', { id: analysis, name: 'PART' })).rejects.toThrow(/already/);
  await expect(call('analyses.delete', { id: WHOLE_PROJECT })).rejects.toThrow(/cannot be deleted/);
  await expect(call('analyses.create', { name: 'None', filter: { query: 'zzz' } })).rejects.toThrow(
    /No document/,
  );
  await call('analyses.rename', { id: analysis, name: 'Outside' });
  await call('analyses.delete', { id: analysis });
  expect(await listed()).toEqual(['Whole project 60']);
  await expect(call('documents.find', { analysis, filter: {} })).rejects.toThrow(/deleted/);
  const other = await call('analyses.create', { name: 'Outside', filter: { clusters: [1] } });
  expect(other).toMatchObject({ documents: 20, runs: 0 });
  for (let step = 0; step < 3; step++) await call('history.undo');
  expect(await listed()).toEqual(['Whole project 60', 'Outdoors 40', 'Part 20']);
  expect((await call('runs.get', { analysis })).clusters[0].name).toBe('First');
});

test('models, scores and suggestions keep to the analysis', async () => {
  const { call, run, analysis, keys } = await outdoors();
  for (const cluster of [1, 2, 3]) {
    const documents = await call('documents.find', { filter: { clusters: [cluster] } });
    await call('edit.label', { analysis, documents: documents.slice(0, 12), label: `team ${cluster}` });
  }
  expect((await call('project.overview')).labelled).toBe(36);
  const model = await run('train', { analysis, model: 'logistic' });
  expect([model.classes.length, model.predictions, model.newer]).toEqual([2, 40, 0]);
  expect(await call('models.get')).toBeNull();
  const { truth, rows } = await run('evaluateClustering', { analysis });
  expect([truth.documents, truth.classes, rows[0].averageF1]).toEqual([24, 2, 1]);

  const { rankings } = await run('suggest', { analysis, draft: { text: 'ferry tugboat quay matinee' } });
  const [best] = rankings[0].leading;
  expect(await keys({ analysis, query: `subject:"${best.title}"` })).toEqual([best.id]);
});

test('a report and a map give the trail, whose filters stay behind with pseudonyms', async () => {
  const { analysis, exported } = await outdoors();
  expect(await exported('report', 'r.html', { analysis })).toMatch(/Whole project › Outdoors[^]*from:Odile/);
  expect(await exported('map', 'm.svg', { analysis })).toContain('Whole project › Outdoors');
  for (const options of [{ pseudonyms: true }, { filter: { clusters: [1] } }])
    expect(await exported('report', 'r.html', { analysis, ...options })).not.toContain('Odile');
});

test('an analysis’s run is repeated from the files or the project, across an import', async () => {
  const { add, call, run, analysis, path, exported } = await outdoors();
  await add('more.mbox', officeMail(12, { first: 60 }));
  await call('analyses.takeIn', { id: analysis });
  await run('steer', { analysis, change: { action: 'split', cluster: 1 } });
  await exported('record', 'record.json', { analysis });
  for (const useProject of [false, true])
    expect(await run('repeat', { record: path('record.json'), useProject })).toEqual({
      same: true,
      differences: [],
    });
});

test('each analysis keeps its own clusters out of its report', async () => {
  const { call, analysis, own } = await outdoors();
  await call('report.omitClusters', { run: 1, clusters: [3] });
  await call('report.omitClusters', { analysis, run: own, clusters: [] });
  expect((await call('report.choices', { run: 1 })).omitted).toEqual([3]);
});

test('a rule made within an analysis takes only its documents, and says so', async () => {
  const { call, analysis } = await outdoors();
  const filter = { analysis, query: 'from:Petra OR from:Casimir OR from:Noor OR from:Odile' };
  expect((await call('edit.setAside', { filter, reason: 'Shipping' })).rule).toMatchObject({
    documents: 20,
    description: expect.stringContaining('in the analysis “Outdoors” and search'),
  });
});

test('format 1’s run and model are the whole project’s', async () => {
  const { call } = workbench(FORMAT_1);
  expect(await call('analyses.list')).toMatchObject([{ id: WHOLE_PROJECT, documents: 63, run: 1, model: 1 }]);
});

test('an analysis counts what is set aside of its own documents, also in its report', async () => {
  const { call, analysis, own, exported } = await outdoors();
  await call('edit.setAside', { filter: { not: OUTDOORS }, reason: 'Theatre' });
  await call('edit.setAside', { analysis, filter: { query: 'cluster:1' }, reason: 'Half' });
  expect(await call('analyses.list')).toMatchObject([
    { documents: 60, setAside: 40 },
    { documents: 40, setAside: 20 },
  ]);
  expect((await call('setAside.rules'))[1].description).toContain(`with the clusters of run ${own}`);
  const text = (await exported('report', 'r.html', { analysis })).replace(/(<[^>]*>|\s)+/g, ' ');
  expect(text).toMatch(/Of those set aside Whole project 60 40 Outdoors .* 40 20 /);
  expect(text).toContain('The settings are this analysis’s own.');
  expect(text).not.toContain('covers only the chosen');
});
