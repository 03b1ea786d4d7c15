import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { addressOf, officeMail, TEAMS } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

/** For each cluster, the teams whose words lead it, and its size. */
function teamsOf({ clusters }) {
  const teamOf = (word: string) =>
    Object.keys(TEAMS).find((team) => TEAMS[team].words.split(' ').includes(word));
  return clusters.map(
    ({ keywords, size }) => `${[...new Set(keywords.slice(0, 3).map(teamOf))].join('+')} ${size}`,
  );
}
const ALL_TEAMS = ['harbour 20', 'orchard 20', 'theatre 20'];

async function office() {
  const bench = workbench();
  await bench.add('office.mbox', officeMail(60));
  return bench;
}

describe('clustering', () => {
  test('every method and view finds the teams, each with ten keywords', async () => {
    const { run } = await office();
    const requests = [
      ...['joint', 'nmf', 'symnmf', 'hierarchical', 'laplacian'].map((method) => ({ method })),
      { preset: 'paper' },
      { preset: 'paper', solver: 'hals' },
      { view: 'people' },
      { view: 'people', preset: 'paper' },
      { senderWeight: 3, recipientWeight: 0.5 },
    ];
    for (const request of requests) {
      const result = await run('cluster', { k: 3, ...request });
      expect(teamsOf(result).sort(), JSON.stringify(request)).toEqual(ALL_TEAMS);
      expect(Math.min(...result.clusters.map(({ keywords }) => keywords.length))).toBeGreaterThanOrEqual(10);
    }
  });

  test('without k it chooses one, and keeps the evidence and the stability', async () => {
    const { run, call } = await office();
    expect(teamsOf(await run('cluster')).sort()).toEqual(ALL_TEAMS);
    const { choice, clusters } = await call('runs.get');
    expect(choice.map(({ k }) => k)).toEqual([2, 3, 4, 6]);
    expect(clusters.map(({ stability }) => stability)).toEqual([1, 1, 1]);
  });

  test('a view of people names them, and a tree names its branches', async () => {
    const { run } = await office();
    const { clusters } = await run('cluster', { k: 3, view: 'people' });
    const { people } = clusters.find(({ keywords }) => TEAMS.harbour.words.includes(keywords[0]));
    expect(people).toEqual(expect.arrayContaining(TEAMS.harbour.people.map(addressOf)));
    const { tree } = await run('cluster', { k: 3, method: 'hierarchical' });
    expect(tree.clusters.toSorted()).toEqual([1, 2, 3]);
    expect(tree.children.map(({ keywords }) => keywords.length)).toEqual([5, 5]);
  });

  test('alpha and beta are used and recorded', async () => {
    const { run, call } = await office();
    await run('cluster', { k: 3, alpha: 2, beta: 0.25 });
    expect((await call('runs.get')).details).toMatchObject({ alpha: 2, beta: 0.25 });
  });

  test('soft memberships are exported', async () => {
    const { run, add, path } = workbench();
    const rows = [
      'apple pear',
      'pear cider apple',
      'crane berth',
      'berth quay crane',
      'apple pear crane berth',
    ];
    await add('notes.csv', `id,text\n${rows.map((text, id) => `${id},${text}`).join('\n')}`);
    await run('cluster', { k: 2 });
    await run('export', { what: 'documents', out: path('out.jsonl') });
    const shares = readFileSync(path('out.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).cluster_shares);
    expect(shares[1]).toMatch(/^\d \((?:100|9\d)%\)$/);
    expect(shares[4]).toMatch(/^\d \([5-7]\d%\); \d \([2-5]\d%\)$/);
  });

  test('a cancelled run leaves nothing', async () => {
    const { run, call } = await office();
    const stop = new AbortController();
    const onProgress = ({ stage }) => stage === 'Trying starts' && stop.abort();
    await expect(run('cluster', { k: 3 }, { signal: stop.signal, onProgress })).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(await call('runs.list')).toEqual([]);
  });

  test('what cannot be done is refused in a sentence', async () => {
    const { run, add, call, warnings } = workbench();
    await expect(run('cluster')).rejects.toThrow('The project has no documents to cluster.');
    await add('blank.csv', 'id,text\na,the\nb,\nc,42');
    await expect(run('cluster')).rejects.toThrow('no words that tell them apart');
    await add('notes.csv', 'id,text\nd,apple pear\ne,crane berth');
    await expect(run('cluster', { k: 6 })).rejects.toThrow('more clusters (6) than documents (5)');
    await expect(run('cluster', { k: 2, method: 'symnmf' })).rejects.toThrow('share no citations or people');
    await expect(run('cluster', { k: 2, view: 'people' })).rejects.toThrow('name no people');
    await expect(run('cluster', { k: 2, method: 'nmf', alpha: 1 })).rejects.toThrow('has no alpha or beta');
    expect(await call('runs.list')).toEqual([]);

    expect(await run('cluster', { k: 4 })).toMatchObject({
      clusters: [{ size: 1 }, { size: 1 }],
      unassigned: 3,
    });
    expect(warnings.slice(-2)).toEqual([
      'The documents share no citations or people, so only their text is used.',
      'The documents fall into only 2 of the 4 clusters that were asked for.',
    ]);
  });
});

describe('steering', () => {
  const steering = (run) => (change) => run('steer', { change });

  test('a merge keeps the other cluster and outlasts a refinement, and a split undoes it', async () => {
    const { run, call } = await clusteredOffice();
    const steer = steering(run);
    const sizes = ({ clusters }) => clusters.map(({ size }) => size);
    expect(sizes(await steer({ action: 'merge', clusters: [3, 1] }))).toEqual([40, 20]);
    expect(sizes(await steer({ action: 'refine' }))).toEqual([40, 20]);
    expect(teamsOf(await steer({ action: 'split', cluster: 1 })).sort()).toEqual(ALL_TEAMS);
    expect((await call('runs.get')).steering).toEqual({ parent: 3, change: { action: 'split', cluster: 1 } });
    expect((await call('runs.get', { run: 1 })).clusters).toHaveLength(3);
  });

  test('a removed word is gone from this run and from later ones, and the clusters keep their numbers', async () => {
    const { run } = await office();
    const before = await run('cluster', { k: 3 });
    const [word] = before.clusters[1].keywords;
    const after = await steering(run)({ action: 'remove-word', word: word.toUpperCase() });
    expect(teamsOf(after)).toEqual(teamsOf(before));
    expect(after.clusters.map(({ stability }) => stability)).toEqual([1, 1, 1]);
    for (const { clusters } of [after, await run('cluster', { k: 3 })])
      expect(clusters.flatMap(({ keywords }) => keywords)).not.toContain(word);
  });

  test.each([{ words: ['Cranes', 'berth'] }, { documents: [2, 5] }])(
    'the seed %j draws its subject out of a cluster of everything, where it stays',
    async (seed) => {
      const { run } = await office();
      await run('cluster', { k: 1 });
      const seeded = await steering(run)({ action: 'seed', ...seed });
      expect(teamsOf(seeded)[1]).toMatch(/^harbour (?:1\d|20)$/);
      expect(teamsOf(await steering(run)({ action: 'refine' }))[1]).toBe('harbour 20');
    },
  );

  test('a refinement takes in newer documents', async () => {
    const { run, add } = await office();
    const before = await run('cluster', { k: 3 });
    await add('later.mbox', officeMail(9, { first: 60 }));
    const after = await steering(run)({ action: 'refine' });
    expect(teamsOf(after)).toEqual(teamsOf(before).map((team) => team.replace('20', '23')));
  });

  test('a tree follows splits and merges', async () => {
    const { run } = await office();
    await run('cluster', { k: 3, method: 'hierarchical' });
    const leaves = ({ tree }) => tree.clusters.toSorted();
    expect(leaves(await steering(run)({ action: 'split', cluster: 2 }))).toEqual([1, 2, 3, 4]);
    expect(leaves(await steering(run)({ action: 'merge', clusters: [1, 2, 4] }))).toEqual([1, 2]);
  });

  test('a change that cannot be made is refused, and makes no run', async () => {
    const { run, call } = await clusteredOffice();
    const steer = steering(run);
    await expect(steer({ action: 'split', cluster: 4 })).rejects.toThrow('Run 1 has no cluster 4.');
    await expect(steer({ action: 'merge', clusters: [2, 2] })).rejects.toThrow('two different clusters');
    await expect(steer({ action: 'remove-word', word: 'zeppelin' })).rejects.toThrow(
      '“zeppelin” is not among',
    );
    await expect(steer({ action: 'seed' })).rejects.toThrow('needs words or documents');
    await expect(steer({ action: 'seed', documents: ['nowhere'] })).rejects.toThrow('no document nowhere');
    expect(await call('runs.list')).toHaveLength(1);
  });
});
