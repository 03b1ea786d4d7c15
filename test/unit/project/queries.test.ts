import { expect, test } from 'vitest';
import { unpackBits } from '../../../app/drawing/bits.ts';
import { ProjectService } from '../../../app/project/service.ts';
import { MANAGER, mboxEntry, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

test('no answer that was kept outlives an edit that changes it', async () => {
  const { call, run, add, person, file } = await clusteredOffice();
  const [manager, ingrid] = [(await person(MANAGER)).id, (await person('Ingrid')).id];
  const filters = [
    { label: 'hot' },
    { clusters: [1] },
    { people: [manager] },
    { prediction: 'hot' },
    { sample: true },
  ];
  const questions = [
    ...['newest', 'typical', 'varied', 'likely', 'drawn'].map((order) => ['documents.find', { order }]),
    ...['cluster', 'label', 'prediction'].map((facet) => ['documents.counts', { facet }]),
    ...['documents.timeline', 'documents.people', 'people.find'].map((method) => [method, {}]),
  ];
  const ask = (filter, through) =>
    Promise.all(questions.map(([method, params]) => through(method, { ...params, filter })));
  const edits = [
    async () => {
      await call('edit.label', { documents: [1, 4, 7, 10], label: 'hot' });
      await call('edit.label', { documents: [2, 3, 5, 6], label: 'cold' });
    },
    () => run('train', { model: 'logistic' }),
    () => call('edit.drawSample', { size: 5, seed: 1 }),
    () => call('edit.mergePeople', { people: [manager, ingrid] }),
    () => run('cluster', { k: 2, starts: 1 }),
    () => add('more.mbox', officeMail(6, { first: 60 })),
  ];

  // One connection keeps the answers for one filter, so each filter gets its own.
  const watchers = [{}, ...filters].map((filter) => ({ filter, service: new ProjectService(file) }));
  for (const edit of edits) {
    for (const { filter, service } of watchers) await ask(filter, service.call.bind(service));
    await edit();
    for (const { filter, service } of watchers) {
      const fresh = new ProjectService(file);
      expect(await ask(filter, service.call.bind(service))).toEqual(
        await ask(filter, fresh.call.bind(fresh)),
      );
      fresh.close();
    }
  }
  for (const { service } of watchers) service.close();
});

test('the varied order takes the most typical of each cluster in turn', async () => {
  const { call } = await clusteredOffice();
  const find = (filter, order) => call('documents.find', { filter, order });
  const typical = await Promise.all([1, 2, 3].map((id) => find({ clusters: [id] }, 'typical')));
  const varied = await find({}, 'varied');
  expect([...varied.slice(0, 6)]).toEqual([0, 1].flatMap((rank) => typical.map((ids) => ids[rank])));
  expect(varied).toHaveLength(60);
});

test('counts, pages, positions and the map’s bits agree with the whole list', async () => {
  const { call, run } = await clusteredOffice();
  await run('layout', { run: 1 });
  const asked = { filter: { not: { clusters: [2] } }, order: 'oldest' };
  const ids = await call('documents.find', asked);
  expect(await call('documents.count', { filter: asked.filter })).toBe(ids.length);
  const page = await call('documents.page', { ...asked, start: 7, end: 12 });
  expect(page).toEqual({ total: ids.length, ids: ids.slice(7, 12) });
  expect(await call('documents.position', { ...asked, id: ids[9] })).toBe(9);
  const onMap = (await call('map.scene', { run: 1 })).documents.ids;
  const flags = unpackBits(await call('map.passing', { run: 1, filter: asked.filter }), onMap.length);
  expect(onMap.filter((_, row) => flags[row]).sort()).toEqual(ids.toSorted());
  expect(await call('documents.position', { ...asked, id: onMap[flags.indexOf(0)] })).toBe(-1);
});

test('a row names the first recipient and counts each once', async () => {
  const { add, call } = workbench();
  const From = 'Ada Pomona <ada@example.org>';
  const [bram, cleo] = ['Bram Quince <bram@example.org>', 'Cleo Russet <cleo@example.org>'];
  await add(
    'two.mbox',
    mboxEntry({ From, To: `${cleo}, ${bram}`, Cc: bram }, 'One.') + mboxEntry({ From }, 'Two.'),
  );
  expect((await call('documents.rows', { ids: [1, 2] })).map(({ recipients }) => recipients)).toEqual([
    { first: 'Cleo Russet', count: 2 },
    null,
  ]);
});

test('a message on two subjects has a share in both', async () => {
  const body = 'The crane, cargo, vessel and berth, and the stage, curtain, actor and costume.';
  const { call, clusterWith } = await clusteredOffice(mboxEntry({ From: 'someone@example.net' }, body));
  const shares = await call('documents.shares', { id: 61 });
  const expected = [(await clusterWith('cargo')).id, (await clusterWith('curtain')).id];
  expect(
    shares
      .slice(0, 2)
      .map(({ cluster }) => cluster)
      .sort(),
  ).toEqual(expected.sort());
  expect(shares[1].share).toBeGreaterThan(0.25);
  expect(await call('documents.shares', { id: 99 })).toEqual([]);
});

test('the counts of links and of one spelling open their documents', async () => {
  const { run, write, call, keys } = workbench();
  const documents = write(
    'documents.csv',
    'id,title,text,authors\na,A,apple,Ada Pomona\nb,B,pear,Bram Quince\nc,C,plum,Ada Pomona',
  );
  await run('import', {
    inputs: [documents],
    links: [write('links.csv', 'source,target\nc,b\na,elsewhere')],
  });
  expect(await keys({ linked: true })).toEqual(['b', 'c']);
  const [{ id }] = (await call('people.find', { name: 'Ada' })).people;
  const [{ party }] = (await call('people.get', { id })).spellings;
  expect(await keys({ spelling: party })).toEqual(['a', 'c']);
});

test('a patent is found by any spelling of its number', async () => {
  const { add, keys } = workbench();
  await add(
    'patents.csv',
    'patent id,title\nUS6328697B1,Probe\nUS20050058573A1,Array\n7000001,Lens\nEP1000001A1,Coil\n',
  );
  for (const query of ['US6328697B1', 'us6328697', '6328697', 'US 6,328,697 B1', '6,328,697'])
    expect(await keys({ query }), query).toEqual(['US6328697B1']);
  expect(await keys({ query: 'US 2005/0058573' })).toEqual(['US20050058573A1']);
  expect(await keys({ query: 'US7000001B2' })).toEqual(['7000001']);
  expect(await keys({ query: 'EP 6328697' })).toEqual([]);
});
