import { copyFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { clusteredOffice, workbench } from '../../workbench.ts';

const FORMAT_1 = join(import.meta.dirname, '../../formats/format-1.skein');
const teamOf = (id: number) => ['theatre', 'orchard', 'harbour'][id % 3];

async function sampled() {
  const bench = await clusteredOffice();
  const { call, run } = bench;
  for (let id = 1; id <= 12; id++) await call('edit.label', { documents: [id], label: teamOf(id) });
  await run('train', { model: 'sgc' });
  const predicted = async () => {
    const counts = await call('documents.counts', { filter: {}, facet: 'prediction' });
    return counts.reduce((sum, { count }) => sum + count, 0);
  };
  const all = await predicted();
  await call('edit.drawSample', { size: 10, seed: 1 });
  return { ...bench, all, predicted, drawn: (await call('review.sample')).documents };
}

test('nothing tells an open sample’s predictions, under any model, until it is finished', async () => {
  const { call, run, all, predicted, drawn } = await sampled();
  await run('layout', { run: 1 });
  await run('predict', { model: 1 });
  await call('edit.label', { documents: [drawn[0]], label: 'other' });
  expect(await predicted()).toBe(all - 10);
  for (const row of await call('documents.rows', { ids: drawn }))
    expect(row).toMatchObject({ prediction: null, confidence: null });
  for (const model of [1, 2])
    expect(
      await call('documents.find', { filter: { sample: true, model, prediction: teamOf(drawn[1]) } }),
    ).toHaveLength(0);
  const ranked = [...(await call('documents.find', { filter: {}, order: 'uncertain' }))];
  expect(ranked.slice(-10)).toEqual(drawn.toSorted((left, right) => left - right));
  for (const document of ranked) {
    const why = await call('models.explain', { document });
    expect(why === null).toBe(drawn.includes(document));
    expect(why?.neighbours.filter((pull) => drawn.includes(pull.document)) ?? []).toEqual([]);
  }
  for (const shading of ['prediction', 'confidence'] as const)
    expect((await call('map.values', { run: 1, shading })).values.filter(Number.isNaN)).toHaveLength(10);
  expect(await call('review.validation')).toMatchObject({ reviewed: 0, labels: [] });

  await call('review.finishSample');
  expect(await predicted()).toBe(all);
});

test('an export lacks an open sample’s predictions, and says so', async () => {
  const { call, run, path, warnings, all } = await sampled();
  const exported = async (what: string, filter = {}) => {
    warnings.length = 0;
    await run('export', { what, filter, out: path('out.json') });
    return JSON.parse(readFileSync(path('out.json'), 'utf8'));
  };
  const predicted = async () => (await exported('predictions')).filter((row) => row.predicted).length;
  const warning = [expect.stringContaining('Predictions for 10 documents are left out')];
  expect([await predicted(), warnings]).toEqual([all - 10, warning]);
  await exported('people', { prediction: 'orchard' });
  expect(warnings).toEqual(warning);
  await exported('people');
  expect(warnings).toEqual([]);

  await call('review.finishSample');
  expect([await predicted(), warnings]).toEqual([all, []]);
});

test('only a label for one document, given before the figures were seen, is a judgement', async () => {
  const { call, drawn } = await sampled();
  await call('edit.label', { documents: drawn, label: 'orchard' });
  expect((await call('review.sample')).waiting).toEqual(drawn);
  for (const id of drawn.slice(0, 4)) await call('edit.label', { documents: [id], label: 'slip' });
  await call('history.undo');
  await call('edit.label', { documents: [drawn[0]], label: teamOf(drawn[0]) });
  await call('review.finishSample');
  const figures = await call('review.validation');
  expect(figures).toMatchObject({ reviewed: 3, blind: true, accuracy: { hits: 1 } });

  await call('history.undo');
  for (const id of drawn) await call('edit.label', { documents: [id], label: teamOf(id) });
  await call('review.finishSample');
  await call('edit.drawSample', { size: 5 });
  await call('history.undo');
  expect(await call('review.validation')).toEqual(figures);
});

test('a later training’s confusion matrix holds back the open sample', async () => {
  const { call, run, drawn } = await sampled();
  for (const id of drawn) await call('edit.label', { documents: [id], label: teamOf(id) });
  await run('train', { model: 'logistic' });
  const listed = async () =>
    (await call('models.confusion')).documents.flat(2).filter((id) => drawn.includes(id));
  expect(await listed()).toEqual([]);
  await call('review.finishSample');
  expect(await listed()).not.toEqual([]);
});

test('a sample that is drawn after “Use again” names the model that was trained', async () => {
  const { call, run } = await sampled();
  await run('predict', { model: 1 });
  await call('edit.drawSample', { size: 5 });
  expect(await call('review.validation')).toMatchObject({ model: 1 });
});

test('a label keeps its key through undo and later imports, until the key is freed', async () => {
  const { add, call } = workbench();
  await add('first.csv', 'id,title,text\na,A,apple\nb,B,pear\n');
  await call('edit.label', { documents: [1], label: 'Relevant' });
  await call('history.undo');
  await call('edit.label', { documents: [1, 2], label: 'Not relevant' });
  await add('second.csv', 'id,title,text,label\nc,C,plum,Doubtful\n');
  const keys = async () => (await call('review.keys')).map(({ key, label }) => `${key} ${label}`);
  expect(await keys()).toEqual(['1 Relevant', '2 Not relevant', '3 Doubtful']);
  await call('review.freeKey', { key: 1 });
  expect(await keys()).toEqual(['2 Not relevant', '3 Doubtful']);
});

test('format 1’s sample goes on blind if untouched, and is never called blind if it has labels', async () => {
  const untouched = workbench(FORMAT_1);
  expect(await untouched.call('review.sample')).toMatchObject({ finished: false });
  expect((await untouched.call('review.keys')).map(({ label }) => label)).toEqual([
    'harbour',
    'orchard',
    'theatre',
  ]);

  const folder = mkdtempSync(join(tmpdir(), 'skein-review-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const file = join(folder, 'accepted.skein');
  copyFileSync(FORMAT_1, file);
  new Database(file).exec('INSERT INTO labels SELECT document, predicted FROM sample LIMIT 2').close();
  const { call } = workbench(file);
  expect(await call('review.validation')).toMatchObject({ size: 5, reviewed: 2, blind: false });
});
