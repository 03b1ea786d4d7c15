import { expect, test } from 'vitest';
import { proportion } from '../../../app/analysis/metrics/proportion.ts';
import { MANAGER, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

test('a label overrides an imported one, and undo and redo walk through each edit', async () => {
  const { add, call, keys, service } = workbench();
  await add('documents.csv', 'id,title,text,label\na,A,apple,old\nb,B,pear,\n');
  service.changes();
  await call('edit.label', { documents: [1, 2], label: 'new' });
  await call('edit.label', { documents: [1], label: null });
  expect(service.changes()).toEqual(['labels', 'history']);
  expect(await keys({ label: null })).toEqual(['a']);

  await call('history.undo');
  expect(await keys({ label: 'new' })).toEqual(['a', 'b']);
  await call('history.undo');
  expect([await keys({ label: 'old' }), await keys({ label: null })]).toEqual([['a'], ['b']]);
  expect(await call('history.undo')).toBeNull();
  expect((await call('history.redo')).description).toBe('Label 2 documents “new”');
  expect(await keys({ label: 'new' })).toEqual(['a', 'b']);
});

test('a name and a note follow their documents into later runs and imports', async () => {
  const { call, run, add, clusterWith } = await clusteredOffice();
  await call('edit.cluster', { run: 1, cluster: (await clusterWith('cargo')).id, name: 'Shipping' });
  await call('edit.cluster', {
    run: 1,
    cluster: (await clusterWith('cargo')).id,
    note: 'Ask about the tugboat',
  });
  await add('more.mbox', officeMail(12, { first: 60 }));
  expect(await clusterWith('cargo')).toMatchObject({ name: 'Shipping', size: 24, new: 4 });

  await run('cluster', { k: 3, seed: 7 });
  expect(await clusterWith('cargo')).toMatchObject({
    name: 'Shipping',
    note: 'Ask about the tugboat',
    size: 24,
  });
  expect((await clusterWith('cider')).named).toBe(false);
  await call('history.undo');
  expect((await call('runs.get')).id).toBe(1);
});

test('a person belongs to every cluster that holds one of their messages', async () => {
  const { call, person } = await clusteredOffice();
  expect(await call('people.memberships')).toEqual([
    { value: 1, count: 9 },
    { value: 3, count: 1 },
  ]);
  const manager = await person(MANAGER);
  expect(manager.memberships.map(({ count }) => count)).toEqual([2, 2, 2]);
  expect(await call('documents.find', { filter: { people: [manager.id] } })).toHaveLength(6);
  const senders = await call('documents.people', { filter: { people: [manager.id] }, roles: ['from'] });
  expect(senders.reduce((sum, { count }) => sum + count, 0)).toBe(6);
});

test('merges and splits of people outlive an import, and can be undone', async () => {
  const { call, add, person } = await clusteredOffice();
  const count = async () => (await call('people.find')).total;
  const [ingrid, petra] = [await person('Halvorsen'), await person('Lindqvist')];
  await call('edit.mergePeople', { people: [ingrid.id, petra.id] });
  expect((await call('people.get', { id: ingrid.id })).documents).toBe(ingrid.documents + petra.documents);
  await call('edit.renamePerson', { person: ingrid.id, name: 'Both' });
  await add('more.mbox', officeMail(6, { first: 60 }));
  expect([await count(), (await person('Both')).id]).toEqual([9, ingrid.id]);

  await call('edit.splitPerson', { parties: [petra.id] });
  expect([await count(), (await person('Lindqvist')).id]).toEqual([10, petra.id]);
  await call('history.undo');
  expect(await count()).toBe(9);
  await call('history.undo');
  await call('history.undo');
  expect([await count(), (await person('Halvorsen')).name]).toEqual([10, 'Ingrid Halvorsen']);
});

test.each([0, 1])('a given name stays with its person when spelling %i is split off', async (side) => {
  const { call, person } = await clusteredOffice();
  const pair = [await person('Halvorsen'), await person('Lindqvist')];
  const [leaving, staying] = [pair[side], pair[1 - side]];
  const people = pair.map(({ id }) => id);
  const names = () =>
    Promise.all([leaving, staying].map(async ({ id }) => (await call('people.get', { id })).name));

  await call('edit.mergePeople', { people });
  await call('edit.renamePerson', { person: people[0], name: 'The buyer' });
  await call('edit.splitPerson', { parties: [leaving.id] });
  expect(await names()).toEqual([leaving.name, 'The buyer']);

  await call('edit.renamePerson', { person: leaving.id, name: 'The seller' });
  await call('edit.mergePeople', { people });
  await call('edit.splitPerson', { parties: [leaving.id] });
  expect(await names()).toEqual(['The seller', 'The buyer']);
});

test('a filter on a person follows them through a merge, an import and an undo', async () => {
  const { call, add, person } = await clusteredOffice();
  const [ingrid, petra] = [await person('Halvorsen'), await person('Lindqvist')];
  const find = (id: number) =>
    Promise.all(
      [{ people: [id] }, { roles: [{ person: id, role: 'from' as const }] }].map((filter) =>
        call('documents.find', { filter }),
      ),
    );
  const own = await find(petra.id);
  await call('edit.mergePeople', { people: [ingrid.id, petra.id] });
  expect((await find(petra.id))[0]).toHaveLength(ingrid.documents + petra.documents);
  await call('history.undo');
  expect(await find(petra.id)).toEqual(own);

  await call('history.redo');
  await add('more.mbox', officeMail(6, { first: 60 }));
  expect(await find(petra.id)).toEqual(await find(ingrid.id));
  expect(await call('people.contacts', { id: petra.id })).toEqual(
    await call('people.contacts', { id: ingrid.id }),
  );
  expect(await call('people.identify', { ids: [petra.id, 9999] })).toMatchObject([{ id: ingrid.id }, null]);
});

test('dates filter and count in UTC', async () => {
  const { call } = await clusteredOffice();
  const february = { since: Date.UTC(2001, 1), until: Date.UTC(2001, 2) };
  expect(await call('documents.timeline', { filter: february })).toEqual({
    months: [{ value: february.since, count: 28 }],
    undated: 0,
  });
});

test('a validation sample scores the predictions as they were when it was drawn', async () => {
  const { call, run } = await clusteredOffice();
  const teamOf = (id: number) => ['theatre', 'orchard', 'harbour'][id % 3];
  for (let id = 1; id <= 30; id++) await call('edit.label', { documents: [id], label: teamOf(id) });
  await run('train', { model: 'logistic' });
  await call('edit.drawSample', { size: 12, seed: 1 });
  const drawn = [...(await call('documents.find', { filter: { sample: true }, order: 'drawn' }))];
  expect(drawn.filter((id) => id > 30)).toHaveLength(12);

  for (const id of drawn.slice(0, 9)) await call('edit.label', { documents: [id], label: teamOf(id) });
  await call('edit.label', { documents: [drawn[9]], label: 'other' });
  await call('review.finishSample');
  const { size, reviewed, accuracy, labels } = await call('review.validation');
  expect([size, reviewed, accuracy]).toEqual([12, 10, proportion(9, 10)]);
  expect(labels.find(({ label }) => label === 'other')).toMatchObject({
    recall: { hits: 0, trials: 1 },
    precision: { trials: 0 },
  });
});

test('the interval of a proportion is Wilson’s', () => {
  expect(proportion(9, 10).low).toBeCloseTo(0.5958, 4);
  expect(proportion(9, 10).high).toBeCloseTo(0.9821, 4);
  expect(proportion(0, 20).high).toBeCloseTo(0.1611, 4);
});

test('a note that is saved as it is typed is one step to undo', async () => {
  const { call } = await clusteredOffice();
  await call('edit.cluster', { run: 1, cluster: 1, name: 'Port' });
  for (const note of ['A', '', 'As', 'Ask']) await call('edit.cluster', { run: 1, cluster: 1, note });
  expect((await call('history.get')).done).toHaveLength(2);
  await call('history.undo');
  expect((await call('runs.get')).clusters[0]).toMatchObject({ name: 'Port', note: '' });
  await call('history.redo');
  expect((await call('runs.get')).clusters[0]).toMatchObject({ name: 'Port', note: 'Ask' });
});

test('merged clusters keep both notes, and have their own again after Undo', async () => {
  const { call, run } = await clusteredOffice();
  const notes = async () => (await call('runs.get')).clusters.map(({ note }) => note);
  await call('edit.cluster', { run: 1, cluster: 1, note: 'First' });
  await call('edit.cluster', { run: 1, cluster: 2, note: 'Second' });
  await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  expect(await notes()).toEqual(['First\n\nSecond', '']);
  await call('history.undo');
  expect(await notes()).toEqual(['First', 'Second', '']);
});
