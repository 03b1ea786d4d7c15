import { expect, test } from 'vitest';
import { workbench } from '../workbench.ts';
import { expectRefusal, skein, skeinJson } from './skein.ts';

test('work is merged by import, and a conflict is settled by its id', async () => {
  const [ann, bo] = [workbench(), workbench()];
  for (const [{ add, call }, note] of [
    [ann, 'Fire it'],
    [bo, 'Glaze it'],
  ] as const) {
    await add('shelf.csv', 'id,title,text\na,Pots,red clay is fired\n');
    await call('edit.note', { filter: {}, note });
  }
  const [document] = await ann.call('documents.find', { filter: {} });
  await ann.call('edit.addFinding', { document, passage: 'red clay', note: 'Which red?', date: '2001-05' });
  await ann.call('edit.saveSearch', { name: 'Kilns', filter: { query: 'fired' } });
  const { out } = await ann.run('export', { what: 'work', out: ann.path('ann.work') });

  expectRefusal(await skein('import', bo.file, out, bo.path('shelf.csv')), 2, /import the sources first/);
  const { added, conflicts } = await skeinJson('import', bo.file, out);
  expect(added).toMatchObject({ finding: 1, search: 1, note: 0 });
  expect(await bo.call('findings.list', { filter: {} })).toMatchObject([
    { passage: 'red clay', note: 'Which red?', date: { iso: '2001-05' }, place: { start: 0 } },
  ]);
  expect(conflicts).toMatchObject([{ mine: { value: 'Glaze it' }, theirs: { value: 'Fire it' } }]);
  expect(await skeinJson('conflicts', bo.file, conflicts[0].conflict, '--keep', 'theirs')).toMatchObject({
    settled: 1,
    conflicts: [],
  });
});
