import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { citingPatents } from '../../citing.ts';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const methodsOf = ({ rows }) => rows.map(({ method }) => method);

test('clusters are scored against labels, or against overlapping classes, and nothing is saved', async () => {
  const { add, run, service } = workbench();
  await add('patents.csv', citingPatents(90));
  service.changes();
  const byLabels = await run('evaluateClustering');
  expect(byLabels).toMatchObject({ k: 3, truth: { source: 'labels', documents: 90, overlapping: false } });
  expect(methodsOf(byLabels)).toEqual(['joint', 'paper', 'text', 'links']);
  const [joint, , text] = byLabels.rows;
  expect(joint).toMatchObject({ averageF1: 1, pairF1: 1, nmi: expect.closeTo(1), normalisedCut: 0 });
  // The founders' words say nothing of their fields.
  expect(text.pairF1).toBeLessThan(1);

  const byClasses = await run('evaluateClustering', { against: 'classes', k: 3 });
  expect(byClasses.truth).toEqual({ source: 'classes', classes: 4, documents: 90, overlapping: true });
  expect(byClasses.rows[0].pairPrecision).toBe(1);
  expect(byClasses.rows[0].pairRecall).toBeLessThan(1);
  expect(service.changes()).toEqual([]);
});

test('mail without labels is scored by coherence and cut, and has nothing to back-test', async () => {
  const { add, run } = workbench();
  await add('office.mbox', officeMail(60));
  const { truth, rows } = await run('evaluateClustering', { k: 3 });
  expect([truth, rows[0].averageF1]).toEqual([null, null]);
  expect(rows[0].coherence).toBeGreaterThan(0.3);
  expect(rows[0].normalisedCut).toBeLessThan(0.1);
  await expect(run('evaluateClustering', { against: 'labels' })).rejects.toThrow('fewer than two labels');
  await expect(run('evaluateSuggestions')).rejects.toThrow('do not cite each other');
});

test('without links, only the text competes', async () => {
  const { add, run } = workbench();
  await add('notes.csv', citingPatents(60, { linked: false }).replace('family,cpc', 'one,other'));
  expect(methodsOf(await run('evaluateClustering'))).toEqual(['text']);
});

test.for([false, true])('the back-test shows what citations add to words (newest: %s)', async (newest) => {
  const { add, run } = workbench();
  await add('patents.csv', citingPatents(150));
  const { heldOut, rates, rows } = await run('evaluateSuggestions', { holdOut: 20, newest });
  const [blend, tfidf] = ['blend', 'tfidf'].map((name) => rows.find(({ method }) => method === name));
  expect([heldOut, rows.length]).toEqual([30, 9]);
  expect(blend.recall).toBeGreaterThan(tfidf.recall + 0.2);
  expect(blend.auc).toBeGreaterThan(tfidf.auc + 0.1);
  for (const { roc } of rows) expect([roc.length, roc.at(-1)]).toEqual([rates.length, 1]);
});

test('a kept evaluation says what has changed since, until that is undone, and can be saved', async () => {
  const { run, call, add, path } = workbench('test/formats/format-1.skein');
  await add('patents.csv', citingPatents(90));
  const revisions = await call('evaluations.revisions');
  for (const [kind, job] of Object.entries({
    clustering: 'evaluateClustering',
    suggestions: 'evaluateSuggestions',
  }))
    await call('evaluations.keep', { evaluation: { kind, request: {}, result: await run(job) }, revisions });
  const changes = async () => (await call('evaluations.list')).map(({ changed }) => changed);
  expect(await changes()).toEqual([[], []]);

  const documents = (await call('documents.find', { filter: {} })).slice(0, 1);
  await call('edit.label', { documents, label: 'Odd' });
  expect(await changes()).toEqual([['labels'], []]);
  await call('history.undo');
  expect(await changes()).toEqual([[], []]);

  await add('more.csv', 'id,text\nnew,An apple harvest');
  await run('exportEvaluation', { kind: 'suggestions', out: path('scores.json') });
  const [, { result }] = await call('evaluations.list');
  expect(JSON.parse(readFileSync(path('scores.json'), 'utf8'))).toMatchObject(
    result.rows.map(({ auc, recall }) => ({ auc, recall_at_10: recall, changed_since: 'documents' })),
  );
});

test('the classes that are scored against are not among the links', async () => {
  const { add, run } = workbench();
  await add('patents.csv', citingPatents(60, { linked: false }).replace('family,cpc', 'other,cpc'));
  expect(methodsOf(await run('evaluateClustering', { against: 'labels' }))).toContain('links');
  expect(methodsOf(await run('evaluateClustering', { against: 'classes' }))).toEqual(['text']);
});
