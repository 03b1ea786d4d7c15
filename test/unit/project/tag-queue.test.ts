import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRandom, shuffle } from '../../../app/numeric/random.ts';
import { readShading } from '../../../app/store/map/map.ts';
import { Project } from '../../../app/store/project.ts';
import { mboxEntry, officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const isOrchard = (id: number) => id % 3 === 1;

async function office(count = 60, more = '') {
  const bench = workbench();
  await bench.add('office.mbox', officeMail(count) + more);
  const { call } = bench;
  return {
    ...bench,
    next: async (request = {}) => [...(await call('queue.next', { tags: ['Fruit'], ...request })).documents],
    answer: (id: number, more = {}) =>
      call('edit.decide', { documents: [id], [isOrchard(id) ? 'yes' : 'no']: ['Fruit'], ...more }),
    progress: async (tag = 'Fruit') => (await call('queue.progress', { tags: [tag] }))[0],
  };
}

test('a search or one example starts the queue, and a decision can be undone', async () => {
  const { call, next, answer, progress } = await office();
  expect((await call('queue.next', { tags: ['Fruit'] })).tags[0].orderedBy).toBeNull();
  expect((await next({ query: 'cider', limit: 15 })).filter(isOrchard)).toHaveLength(15);
  await answer(1);
  await call('edit.decide', { documents: [2], no: ['fruit'] });
  const queue = await next();
  expect(queue).toHaveLength(58);
  expect(queue.slice(0, 15).filter(isOrchard)).toHaveLength(15);
  expect(await progress()).toMatchObject({ found: 1, decided: 2, undecided: 58, recall: null });

  await call('edit.decide', { documents: [1], no: ['Fruit'] });
  expect(await progress()).toMatchObject({ found: 0, decided: 2 });
  expect(await call('history.undo')).toMatchObject({ decided: [1] });
  await call('edit.renameTag', { tag: 'Fruit', name: 'Apples' });
  expect(await progress('Apples')).toMatchObject({ found: 1, decided: 2 });
  await expect(call('edit.decide', { documents: [3], yes: ['A'], no: ['a'] })).rejects.toThrow('both');
});

test('several tags take turns, and near-empty messages wait', async () => {
  const short = mboxEntry({ 'Message-ID': '<short@example.org>', Subject: 'apple' }, 'Cider harvest.');
  const { call, next } = await office(60, short);
  await call('edit.decide', { documents: [1], yes: ['Fruit'], no: ['Ships'] });
  await call('edit.decide', { documents: [2], yes: ['Ships'], no: ['Fruit'] });
  const queue = await next({ tags: ['Fruit', 'Ships'] });
  expect(queue.slice(0, 6).map((id) => id % 3)).toEqual([1, 2, 1, 2, 1, 2]);
  expect(queue.slice(0, 20)).not.toContain(61);
  expect((await call('review.find', { filter: {}, order: 'title' })).at(-1)).toBe(61);
});

test('a tag is trained against what was reviewed, and its ranking is exported', async () => {
  const { call, run, path, answer } = await office();
  await expect(run('train', { tag: ['Fruit'] })).rejects.toThrow('No document here has the tag');
  await answer(1);
  await answer(2);
  await call('edit.tag', { filter: { documents: [3] }, add: ['Other'] });
  await call('edit.label', { documents: [5], label: 'Dull' });
  const model = await run('train', { tag: ['fruit'] });
  expect(model.tags).toEqual([
    { tag: 'Fruit', yes: 1, no: 1, passedOver: 2, orderedBy: 'linear', heldOut: null },
  ]);
  await run('export', { what: 'predictions', out: path('out.json') });
  const rows = JSON.parse(readFileSync(path('out.json'), 'utf8'));
  const ids = await call('documents.withIds', { ids: rows.map(({ id }) => id) });
  expect(ids.slice(0, 15).filter(isOrchard)).toHaveLength(15);
  expect(rows[0]).toMatchObject({ predicted: 'Fruit', tag: 'Fruit', rank: 1, decision: 'yes' });

  for (let again = 0; again < 2; again++) await run('train', { tag: ['Fruit'], forQueue: true });
  expect((await call('models.list')).map(({ id }) => id)).toEqual([model.id]);
  expect((await call('models.get')).id).toBe(model.id);
  await expect(call('models.get', { model: model.id + 1 })).rejects.toThrow('no model');
});

test('a tag’s scores order the list, and pass neither for a confidence nor for a label', async () => {
  const { call, run, path, answer, file } = await office();
  await answer(1);
  await run('train', { tag: ['Fruit'] });
  const found = await call('documents.find', { filter: { prediction: 'Fruit' }, order: 'uncertain' });
  expect(found.at(-1)).toBe(1);
  expect(await call('documents.rows', { ids: [4] })).toMatchObject([{ confidence: null }]);
  expect(await call('models.explain', { document: 4 })).toMatchObject({ confidence: null });
  const project = new Project(file);
  expect([...readShading(project, 'confidence')]).toEqual([]);
  project.close();
  await run('export', { what: 'predictions', out: path('out.json') });
  const rows = JSON.parse(readFileSync(path('out.json'), 'utf8'));
  expect(new Set(rows.map(({ confidence }) => confidence))).toEqual(new Set([null]));
  await expect(call('edit.drawSample', { size: 5 })).rejects.toThrow('a model of labels');
});

test('LinkedRNN is tried once there are enough decisions, and does not take over on a tie', async () => {
  const { call, run, answer } = await office(90);
  const state = async () => (await call('queue.next', { tags: ['Fruit'] })).tags[0];
  for (let id = 1; id <= 66; id++) await answer(id);
  expect(await state()).toMatchObject({ isTrainingDue: true, heldOut: null });
  await run('train', { tag: ['Fruit'], forQueue: true, epochs: 3, hidden: 8, backend: 'wasm' });
  expect(await state()).toMatchObject({ isTrainingDue: false, orderedBy: 'linear', heldOut: { linear: 1 } });
});

test('the random sample goes in order, and says when the target is reached', async () => {
  const { call, next, answer, progress, add } = await office(90);
  await answer(1);
  for (let step = 0; step < 29; step++) await answer((await next())[0]);
  const drawn = [...(await call('queue.draw', { tags: ['Fruit'], limit: 40 }))];
  await expect(answer(drawn[1], { sample: true })).rejects.toThrow('not the next');
  await answer(drawn[0], { sample: true });
  expect((await progress()).recall).toMatchObject({ sampled: 1, reached: false });
  for (const id of drawn.slice(1)) await answer(id, { sample: true });
  expect((await progress()).recall).toMatchObject({ sampled: 40, hits: 0, high: 1, reached: true });
  await call('history.undo');
  expect((await progress()).recall.sampled).toBe(39);
  await add('later.mbox', officeMail(30, { first: 90 }));
  expect((await progress()).recall).toBeNull();
});

test('a no travels to another reviewer', async () => {
  const [mine, theirs] = [await office(6), await office(6)];
  await mine.answer(1);
  await mine.answer(2);
  await mine.run('export', { what: 'work', out: mine.path('work.json') });
  const { added } = await theirs.run('importWork', { inputs: [mine.path('work.json')] });
  expect(added).toMatchObject({ tag: 1, decision: 1 });
  expect(await theirs.progress()).toMatchObject({ found: 1, decided: 2 });
});

/** Each has two sentences. It is wanted if it goes from the orchard to the harbour, which no bag of words can tell. */
function twoSentenceNotes(count: number, first = 0) {
  const random = createRandom(first);
  const subjects = [
    'apple cider orchard blossom pear plum graft',
    'crane berth harbour cargo tide ferry dock',
  ];
  const sentence = (subject: number) =>
    `The ${shuffle(subjects[subject % 2].split(' '), random)
      .slice(0, 5)
      .join(' ')}.`;
  const rows = Array.from({ length: count }, (_, at) => {
    const id = first + at + 1;
    const order = isOrchard(id) ? [0, 1] : id % 6 === 0 ? [id / 6, id / 6] : [1, 0];
    return `n${id},${order.map(sentence).join(' ')}`;
  });
  return ['id,text', ...rows].join('\n');
}

test('LinkedRNN takes over where it leads, and its order holds until the documents change', async () => {
  const { call, run, add } = workbench();
  await add('notes.csv', twoSentenceNotes(120));
  const decided = Array.from({ length: 90 }, (_, at) => at + 1);
  await call('edit.decide', { documents: decided.filter(isOrchard), yes: ['Fruit'] });
  await call('edit.decide', { documents: decided.filter((id) => !isOrchard(id)), no: ['Fruit'] });
  const next = () => call('queue.next', { tags: ['Fruit'] });
  const hitsOnTop = async () => (await next()).documents.slice(0, 10).filter(isOrchard).length;
  expect(await hitsOnTop()).toBeLessThan(6);

  await run('train', { tag: ['Fruit'], forQueue: true, epochs: 60, hidden: 16, backend: 'wasm' });
  expect((await next()).tags).toMatchObject([{ orderedBy: 'linked-rnn', isTrainingDue: false }]);
  expect(await hitsOnTop()).toBeGreaterThan(7);
  await call('edit.decide', { documents: [92], no: ['Fruit'] });
  expect(await hitsOnTop()).toBeGreaterThan(7);

  await add('later.csv', twoSentenceNotes(3, 120));
  expect((await next()).tags).toMatchObject([{ orderedBy: 'linear', isTrainingDue: true }]);
});

test('saved features rank as fresh ones do, and are outdated by a removed word', async () => {
  const [fresh, saved] = [await office(30), await office(30)];
  await saved.run('prepareQueue');
  expect(await saved.call('queue.isPrepared')).toBe(true);
  expect(await saved.next({ query: 'cider' })).toEqual(await fresh.next({ query: 'cider' }));
  await saved.call('edit.stopWord', { word: 'cider', stopped: true });
  expect(await saved.call('queue.isPrepared')).toBe(false);
});
