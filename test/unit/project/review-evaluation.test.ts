import { expect, test } from 'vitest';
import { citingPatents, fieldOf } from '../../citing.ts';
import { workbench } from '../../workbench.ts';

test('a simulated review finds a field from one patent, and another seed starts elsewhere', async () => {
  const { add, run, service } = workbench();
  await add('patents.csv', citingPatents(90));
  service.changes();
  const review = await run('evaluateReview', { positive: 'Harbour', seed: 1 });
  expect(review).toMatchObject({ positive: 'harbour', documents: 90, relevant: 30, unlabelled: 0 });
  expect(new Set(review.order).size).toBe(29);
  expect(new Set(review.order.map(fieldOf))).toEqual(new Set(['harbour']));
  expect(review.effort).toEqual([
    { recall: 0.8, read: 24, irrelevant: 0, shareRead: 24 / 90 },
    { recall: 0.95, read: 29, irrelevant: 0, shareRead: 29 / 90 },
  ]);
  expect(await run('evaluateReview', { positive: 'harbour', seed: 1 })).toEqual(review);
  expect((await run('evaluateReview', { positive: 'harbour', seed: 2 })).order[0]).not.toBe(review.order[0]);
  expect(service.changes()).toEqual([]);
});

test('labels that the text does not tell are found no sooner than by chance', async () => {
  const { add, run } = workbench();
  const rows = Array.from(
    { length: 100 },
    (_, at) => `d${at},the same apple harvest,${at % 5 === 4 ? 'hot' : 'cold'}`,
  );
  await add('notes.csv', ['id,text,label', ...rows].join('\n'));
  const { effort } = await run('evaluateReview', { positive: 'hot' });
  expect(effort[0].shareRead).toBeGreaterThan(0.6);
});

test('unlabelled documents are irrelevant or skipped, and a label may be one of several', async () => {
  const { add, run } = workbench();
  await add(
    'notes.csv',
    'id,text,label\na,apple cider,fruit; drink\nb,apple cider,\nc,crane berth,fruit\nd,crane berth,port',
  );
  const whole = await run('evaluateReview', { positive: 'fruit' });
  expect(whole).toMatchObject({ documents: 4, relevant: 2, unlabelled: 1 });
  expect(whole.effort[1].irrelevant).toBe(whole.order.length - 2);
  const labelled = await run('evaluateReview', { positive: 'fruit', unlabelled: 'skip' });
  expect(labelled).toMatchObject({ documents: 3, unlabelled: 0 });
  expect(labelled.order).not.toContain('b');

  await expect(run('evaluateReview', { positive: 'fish' })).rejects.toThrow('has “drink”, “fruit”, “port”.');
  await expect(run('evaluateReview')).rejects.toThrow('Name the label');
  await expect(run('evaluateReview', { positive: 'port' })).rejects.toThrow('Fewer than two');
});
