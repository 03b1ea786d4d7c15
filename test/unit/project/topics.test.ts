import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Project } from '../../../app/store/project.ts';
import { citingPatents } from '../../citing.ts';
import { MATTER_SIZE, matterMail, MATTERS } from '../../matters.ts';
import { workbench } from '../../workbench.ts';

function withTables(bench = workbench()) {
  const table = async (what: string, more = {}) => {
    await bench.run('export', { what, out: bench.path('table.json'), ...more });
    return JSON.parse(readFileSync(bench.path('table.json'), 'utf8'));
  };
  /** Checks the two tables and the filter against each other, and gives the nodes. */
  const checkedTree = async () => {
    const [nodes, documents] = [await table('topics'), await table('documents')];
    const parents = new Map(nodes.map(({ id, parent }) => [id, parent]));
    const lineOf = (id) => (id === null ? [] : [id, ...lineOf(parents.get(id))]);
    for (const { topic, cluster } of documents) expect(lineOf(topic).at(-1) ?? 0).toBe(cluster ?? 0);
    for (const { id, size } of nodes) {
      const held = documents.filter(({ topic }) => lineOf(topic).includes(id)).map((row) => row.id);
      expect(held).toHaveLength(size);
      expect((await bench.keys({ topic: id })).sort()).toEqual(held.sort());
    }
    const { clusters } = await bench.call('runs.get');
    expect(nodes.filter(({ parent }) => parent === null)).toMatchObject(
      clusters.map(({ id, size }) => ({ id, size })),
    );
    return nodes;
  };
  return { ...bench, table, checkedTree };
}

async function office(request = {}) {
  const bench = withTables();
  await bench.add('office.mbox', matterMail());
  await bench.run('cluster', request);
  const brokenMatters = async () => {
    const listed = async (filter) => (await bench.keys(filter)).sort().join();
    const nodes = await Promise.all((await bench.checkedTree()).map(({ id }) => listed({ topic: id })));
    const planted = await Promise.all(MATTERS.map(([phrase]) => listed({ query: `"${phrase}"` })));
    return MATTERS.filter((_, at) => !nodes.includes(planted[at]));
  };
  return { ...bench, brokenMatters };
}

const below = (nodes) => nodes.filter(({ parent }) => parent !== null);

test('each planted matter is a node, named by its phrase', async () => {
  const { checkedTree, keys } = await office({ k: 3, tree: 'topics' });
  const nodes = await checkedTree();
  expect(Object.keys(nodes[0])).toEqual(['id', 'parent', 'name', 'keywords', 'size']);
  for (const [phrase] of MATTERS) {
    const node = nodes.find(({ name }) => name.startsWith(`${phrase}, `));
    expect(node?.size, phrase).toBe(MATTER_SIZE);
    expect(await keys({ topic: node.id })).toEqual(await keys({ query: `"${phrase}"` }));
  }
});

test('documents outside a sample are placed in their matters, also after steering, and the run says so', async () => {
  const { brokenMatters, call, run, path, warnings } = await office({
    k: 3,
    tree: 'topics',
    sampleSize: 120,
  });
  expect(await brokenMatters()).toEqual([]);
  expect(await call('runs.get')).toMatchObject({
    sample: { fitted: 120, placed: 60 },
    unassigned: 0,
    newer: 0,
  });
  const sentence = 'sample of 120 documents, and the other 60 were placed';
  expect(warnings.join()).toContain(sentence);
  const merged = await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  expect(merged.clusters.map(({ size }) => size)).toEqual([120, 60]);
  const { out } = await run('export', { what: 'report', out: path('r.html') });
  expect(readFileSync(out, 'utf8')).toContain(sentence);
  expect(await run('repeat', { record: out })).toEqual({ same: true, differences: [] });
  await expect(run('cluster', { method: 'symnmf', sampleSize: 120 })).rejects.toThrow(
    'not fitted on a sample',
  );
});

test('the report gives each topic its span, its leading people and its most typical document', async () => {
  const { checkedTree, call, run, path } = await office({ k: 3, tree: 'topics' });
  const { id, name } = (await checkedTree()).find((node) => node.name.startsWith('diesel spill'));
  const rowOf = async (more) => {
    const { out } = await run('export', {
      what: 'report',
      section: ['topics'],
      topicDepth: 2,
      out: path('r.html'),
      ...more,
    });
    return readFileSync(out, 'utf8')
      .split('<tr>')
      .find((row) => row.includes(`<small>${id}</small>`));
  };
  const [leader] = await call('documents.people', { filter: { topic: id } });
  const whole = await rowOf({});
  for (const fact of [name, 'Jan 2001 to Jun 2001', `${leader.name} (${leader.count})`])
    expect(whole).toContain(fact);
  expect(Number(/(\d+)<\/b>/.exec(whole!)![1]) % MATTERS.length).toBe(4);
  const narrowed = await rowOf({ filter: { query: 'subject:49' } });
  expect(narrowed).toMatch(/<small>Feb 2001<\/small>.* 49<\/b>/s);
  expect(await rowOf({ pseudonyms: true, omitText: true })).not.toMatch(new RegExp(`${leader.name}|<b>`));
});

test('the default has topics, and a number of clusters or another method has none', async () => {
  const { checkedTree, run } = await office();
  expect(below(await checkedTree()).length).toBeGreaterThan(0);
  for (const request of [{ k: 3 }, { preset: 'paper' }, { method: 'nmf' }, { tree: 'none' }]) {
    await run('cluster', request);
    expect(below(await checkedTree())).toEqual([]);
  }
});

test('topics leave alone the clusters that were asked for, and those that rest on citations', async () => {
  const patents = withTables();
  await patents.add('patents.csv', citingPatents(90));
  for (const [{ run, table, checkedTree }, request] of [
    [await office(), { k: 5 }],
    [patents, {}],
  ] as const) {
    const clustersWith = async (tree: string) => {
      await run('cluster', { ...request, tree });
      return (await table('documents')).map(({ cluster, cluster_shares }) => [cluster, cluster_shares]);
    };
    expect(await clustersWith('none')).toEqual(await clustersWith('topics'));
    expect(below(await checkedTree()).length).toBeGreaterThan(0);
  }
});

test.each([
  ['two that share nothing', ['apple pear', 'crane berth']],
  ['copies', [...Array(12).fill('apple pear cider'), 'crane berth']],
  ['some without text', [...Array(6).fill('apple pear'), ...Array(6).fill('crane berth'), 'the', 'of']],
])('a tiny corpus without links has a tree that adds up: %s', async (_, texts) => {
  const { add, run, checkedTree } = withTables();
  await add('notes.csv', `id,text\n${texts.map((text, id) => `${id},${text}`).join('\n')}`);
  const { run: id } = await run('cluster');
  await run('layout', { run: id });
  expect((await checkedTree()).length).toBeGreaterThan(0);
});

test('mail without words is clustered by its people, and has no topics', async () => {
  const { add, run, checkedTree } = withTables();
  await add('office.mbox', matterMail(45).replace(/^Subject: .*\n\n.*/gm, 'Subject: \n\nthe'));
  await run('cluster');
  const nodes = await checkedTree();
  expect([nodes.length > 1, below(nodes)]).toEqual([true, []]);
});

test('steering keeps the matters, and a seed shows its cluster', async () => {
  const { run, add, checkedTree, brokenMatters, keys } = await office({ k: 3, tree: 'topics' });
  const steer = (change) => run('steer', { change });
  await steer({ action: 'merge', clusters: [1, 2] });
  for (const change of [{ action: 'split', cluster: 1 }, { action: 'refine' }]) {
    await steer(change);
    expect(await brokenMatters()).toEqual([]);
  }
  const { clusters } = await steer({ action: 'seed', words: ['honey'], documents: [1] });
  expect(clusters.at(-1).keywords).toContain('honey');
  expect(await keys({ clusters: [clusters.length] })).toContain((await keys({ documents: [1] }))[0]);
  await checkedTree();

  await add('later.mbox', matterMail(9, 500));
  await steer({ action: 'remove-word', word: 'spill' });
  expect(JSON.stringify(await checkedTree())).not.toContain('spill');
});

test('repeat confirms a steered tree, and notices another', async () => {
  const { run, path, file } = await office({ k: 3, tree: 'topics' });
  await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  const repeated = async () => {
    await run('export', { what: 'record', out: path('record.json') });
    return (await run('repeat', { record: path('record.json') })).same;
  };
  expect(await repeated()).toBe(true);
  const project = new Project(file);
  project.write(['runs'], () => project.run('UPDATE assignments SET topic = NULL WHERE document = 1'));
  project.close();
  expect(await repeated()).toBe(false);
});

test('a record that says nothing of a tree is repeated without one', async () => {
  const { run, path, write, table } = await office({ tree: 'none' });
  const record = await table('record');
  const lines = (await table('documents')).map(({ id, cluster }) => `${id}\t${cluster}\n`);
  delete record.steps[0].request.tree;
  write('old.json', JSON.stringify({ ...record, resultHash: hash('sha256', lines.join('')) }));
  expect(await run('repeat', { record: path('old.json') })).toEqual({ same: true, differences: [] });
});

test('a run of format 1 has its clusters as its tree', async () => {
  const { checkedTree } = withTables(workbench(join(import.meta.dirname, '../../formats/format-1.skein')));
  expect((await checkedTree()).map(({ parent }) => parent)).toEqual([null, null, null]);
});

test('the map has a patch for each topic, and within it for each matter', async () => {
  const { run, call, checkedTree } = await office({ k: 3, tree: 'topics' });
  await run('layout', { run: 1 });
  const { subclusters } = await call('map.scene', { run: 1 });
  const drawn = subclusters.flatMap(({ keywords, size, matters = [] }) => [
    [keywords.join(', '), size],
    ...matters.map((matter) => [matter.name, matter.size]),
  ]);
  expect(drawn.sort()).toEqual(
    below(await checkedTree())
      .map(({ name, size }) => [name, size])
      .sort(),
  );
});

test('a topic’s name and note are exported, undone, and follow its documents through later runs', async () => {
  const { call, run, table, keys, path } = await office({ k: 3, tree: 'topics' });
  const nodes = () => call('topics.list');
  const named = async () => (await nodes()).filter((node) => node.named);
  const { id, name } = (await nodes()).find((node) => node.name.startsWith('diesel spill'));
  const members = await keys({ topic: id });
  const annotation = { name: 'The <harbour> case', note: 'Ask the inspector' };
  await call('edit.cluster', { run: 1, cluster: id, ...annotation });
  await call('history.undo');
  expect((await nodes()).find((node) => node.id === id)).toMatchObject({ name, named: false, note: '' });
  await call('history.redo');
  expect(await table('topics')).toContainEqual(expect.objectContaining({ id, name: annotation.name }));
  for (const notes of [true, false]) {
    await run('export', { what: 'report', out: path('r.html'), section: ['topics'], topicDepth: 2, notes });
    const html = readFileSync(path('r.html'), 'utf8');
    expect(html).toContain('The &lt;harbour&gt; case');
    expect(html.includes(annotation.note)).toBe(notes);
  }

  const expectCarried = async () => {
    const found = await named();
    expect(found).toMatchObject([annotation]);
    expect(await keys({ topic: found[0].id })).toEqual(members);
    expect(await call('annotations.unplaced')).toEqual([]);
  };
  await run('steer', { change: { action: 'merge', clusters: [1, 2] } });
  await expectCarried();
  // A third of a cluster does not name the whole.
  await run('cluster', { k: 3 });
  expect(await named()).toEqual([]);
  expect(await call('annotations.unplaced')).toMatchObject([{ ...annotation, documents: MATTER_SIZE }]);
  await run('cluster', { k: 2, tree: 'topics', seed: 7 });
  await expectCarried();
  // A removal deletes the runs.
  await run('remove', { filter: { query: '"winter gala"' } });
  await run('cluster', { k: 3, tree: 'topics' });
  await expectCarried();
});

test('a burst holds the documents of its topic and time, whatever the filter and the stray dates', async () => {
  const { add, run, call, keys } = workbench();
  const mail = matterMail()
    .split(/^(?=From )/m)
    .map((message, number) => {
      const dated = (date) => message.replace(/^Date: .*/m, `Date: ${date.toUTCString()}`);
      if (message.includes('diesel spill')) return dated(new Date(Date.UTC(2001, 3, 2 + (number % 7), 12)));
      return number < 8 ? dated(new Date(Date.UTC(1979, 11, 31))) : message;
    });
  await add('office.mbox', mail.join(''));
  await run('cluster', { k: 3, tree: 'topics' });
  const topics = await call('topics.list');
  const { id } = topics.find(({ name }) => name.startsWith('diesel spill'));
  const nodes = topics.map((topic) => topic.id);
  const whole = await call('topics.timeline', { nodes });
  expect([whole.edges[0], whole.outside]).toEqual([Date.UTC(2001, 0, 1), 7]);
  const time = { since: Date.UTC(2001, 3, 2), until: Date.UTC(2001, 3, 9) };
  expect(whole.rows.find((row) => row.id === id).bursts).toMatchObject([{ ...time, count: MATTER_SIZE }]);

  const filter = { since: Date.UTC(2001, 3, 4), query: 'slick' };
  const { rows } = await call('topics.timeline', { nodes, filter });
  for (const row of rows)
    expect(await keys({ ...filter, topic: row.id })).toHaveLength(row.counts.reduce((a, b) => a + b));
  const { length: count } = await keys({ ...filter, topic: id });
  expect(count).toBeLessThan(MATTER_SIZE);
  expect(rows.find((row) => row.id === id).bursts).toMatchObject([{ ...time, size: MATTER_SIZE, count }]);
});

test('a topic lists first the document that has most of its keywords', async () => {
  const { add, run, call } = workbench();
  const [phrase, words] = MATTERS[4];
  const mail = matterMail().split(/^(?=From )/m);
  mail[49] = mail[49].replace(/, with .*/, `, with ${words} ${words} ${phrase}.`);
  await add('office.mbox', mail.join(''));
  await run('cluster', { k: 3, tree: 'topics' });
  const topic = (await call('topics.list')).find(({ name }) => name.startsWith(phrase)).id;
  for (const filter of [{ topic }, { all: [{ topic }, { query: 'diesel' }] }]) {
    const ids = await call('documents.find', { filter, order: 'typical' });
    expect(ids).toHaveLength(MATTER_SIZE);
    expect((await call('documents.rows', { ids: ids.slice(0, 1) }))[0].title).toMatch(/ 49$/);
  }
});
