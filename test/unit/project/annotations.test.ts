import { expect, test } from 'vitest';
import { officeMail } from '../../office.ts';
import { clusteredOffice } from '../../workbench.ts';

async function namedOffice() {
  const bench = await clusteredOffice();
  const { call } = bench;
  for (const cluster of [1, 2, 3])
    await call('edit.cluster', { run: 1, cluster, name: `Name ${cluster}`, note: `Note ${cluster}` });
  return {
    ...bench,
    names: async (run?: number) =>
      (await call('runs.get', { run })).clusters.map(({ name, named }) => (named ? name : '')),
    unplaced: async (run?: number) =>
      (await call('annotations.unplaced', { run })).map(({ name }) => name).sort(),
  };
}
const ALL = ['Name 1', 'Name 2', 'Name 3'];

test('an edit changes one run alone, and the next run takes from the current one', async () => {
  const { call, run, names } = await namedOffice();
  await run('steer', { change: { action: 'refine' } });
  await call('edit.cluster', { run: 2, cluster: 1, name: 'Later' });
  await call('edit.cluster', { run: 1, cluster: 2, name: 'Earlier' });
  expect([await names(1), await names(2)]).toEqual([
    ['Name 1', 'Earlier', 'Name 3'],
    ['Later', 'Name 2', 'Name 3'],
  ]);
  await call('edit.showRun', { run: 1 });
  await run('cluster', { k: 3, seed: 7 });
  expect((await names()).sort()).toEqual(['Earlier', 'Name 1', 'Name 3']);
});

test('a cluster that swallows others takes none of their names, which return with their clusters', async () => {
  const { call, run, names, unplaced } = await namedOffice();
  expect(await run('cluster', { k: 1 })).toMatchObject({ unplacedNames: 3 });
  expect([await names(), await unplaced(), await unplaced(1)]).toEqual([[''], ALL, []]);
  expect(await call('runs.heirs', { from: 1, to: 2 })).toEqual([]);
  expect(await run('cluster', { k: 3 })).toMatchObject({ unplacedNames: 0 });
  expect([await names(), await unplaced(), await unplaced(2)]).toEqual([ALL, [], ALL]);
});

test('a merge keeps every name and note, also when it starts from another run than the current one', async () => {
  const { call, run, unplaced } = await namedOffice();
  for (const to of [2, 3]) {
    await run('steer', { run: 1, change: { action: 'merge', clusters: [1, 2, 3] } });
    expect((await call('runs.get')).clusters).toMatchObject([
      { name: 'Name 1 + Name 2 + Name 3', note: 'Note 1\n\nNote 2\n\nNote 3' },
    ]);
    expect(await unplaced()).toEqual([]);
    expect((await call('runs.heirs', { from: 1, to })).map(([, heir]) => heir)).toEqual([1, 1, 1]);
  }
});

test('one without a cluster can be given to one or discarded, and both can be undone', async () => {
  const { call, run, names, unplaced } = await namedOffice();
  await run('cluster', { k: 1 });
  await call('edit.cluster', { run: 2, cluster: 1, note: 'Own' });
  const [first, second] = await call('annotations.unplaced');
  expect(first).toMatchObject({ name: 'Name 1', documents: 20, nearest: { cluster: 1, documents: 20 } });
  await expect(call('edit.placeAnnotation', { run: 1, cluster: 1, annotation: first.id })).rejects.toThrow(
    /does not list/,
  );
  await call('edit.placeAnnotation', { run: 2, cluster: 1, annotation: first.id });
  await call('edit.discardAnnotation', { annotation: second.id });
  expect((await call('runs.get')).clusters).toMatchObject([{ name: 'Name 1', note: 'Own\n\nNote 1' }]);
  expect(await unplaced()).toEqual(['Name 3']);
  await call('history.undo');
  await call('history.undo');
  expect([await names(), await unplaced()]).toEqual([[''], ALL]);
});

test('they outlive the runs that a removal deletes, and are listed once until a run takes them', async () => {
  const { call, run, names, unplaced } = await namedOffice();
  await run('steer', { change: { action: 'refine' } });
  await run('remove', { filter: { run: 1, clusters: [2] } });
  expect([await call('runs.get'), await unplaced()]).toEqual([null, ALL]);
  await run('cluster', { k: 2 });
  expect((await names()).sort()).toEqual(['Name 1', 'Name 3']);
  expect(await call('annotations.unplaced')).toMatchObject([
    { name: 'Name 2', note: 'Note 2', documents: 0, nearest: null },
  ]);
});

test('they outlive a run that goes with its source, whatever is undone afterwards', async () => {
  const { call, run, add, path, names, unplaced } = await namedOffice();
  await add('more.mbox', officeMail(6, { first: 60 }));
  await run('steer', { change: { action: 'refine' } });
  await call('edit.cluster', { run: 2, cluster: 1, name: 'Later' });
  await run('takeOut', { source: path('more.mbox') });
  expect([await names(), await unplaced()]).toEqual([ALL, ['Later']]);
  while (await call('history.undo'));
  expect(await unplaced()).toContain('Later');
});

test('each analysis has its own, also once their runs are deleted', async () => {
  const { call, run, unplaced } = await namedOffice();
  const { id: analysis } = await call('analyses.create', {
    name: 'Part',
    filter: { run: 1, clusters: [1, 2] },
  });
  const named = async () =>
    (await call('runs.get', { analysis })).clusters.filter((one) => one.named).map(({ name }) => name);
  const { run: id } = await run('cluster', { analysis, k: 2 });
  expect([await named(), await unplaced(id)]).toEqual([[], []]);
  await call('edit.cluster', { run: id, cluster: 1, name: 'Inner' });
  await run('remove', { filter: { documents: [1, 2, 3] } });
  await run('cluster', { analysis, k: 2 });
  expect([await named(), await unplaced()]).toEqual([['Inner'], ALL]);
});
