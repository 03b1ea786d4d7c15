import { expect, test } from 'vitest';
import { workbench } from '../../workbench.ts';

test('a longer, reordered export of rows without ids adds only its new rows', async () => {
  const { add, call } = workbench();
  expect(await add('may.csv', 'text,shop\nGood clay,north\nGood clay,north\nLate,south\n')).toMatchObject({
    kept: 3,
  });
  const june = 'shop;text\nsouth;Late\nsouth;Good clay\nnorth;Good clay\nnorth;Good clay\nnorth;Good clay\n';
  expect(await add('june.csv', june)).toMatchObject({ kept: 2, duplicates: 3 });
  expect(await add('june.csv', june)).toMatchObject({ kept: 0 });
  expect(await call('project.overview')).toMatchObject({ documents: 5 });
});

test('a removed row without an id stays out of an edited copy of its table', async () => {
  const { add, run, keys } = workbench();
  await add('a.csv', 'title,text\nOne,secret glaze\nTwo,clay\n');
  await run('remove', { filter: { query: 'secret' } });
  expect(await add('b.csv', 'title,text\nNew,wool\nOne,secret glaze\n')).toMatchObject({
    kept: 1,
    excluded: 1,
  });
  expect(await keys({ query: 'secret' })).toEqual([]);
});

test('rows whose ids a spreadsheet rounded to the same number are all kept', async () => {
  const { add } = workbench();
  const table = 'id,text\n1.23457E+17,clay\n1.23457E+17,wool\n';
  expect(await add('a.csv', table)).toMatchObject({ kept: 2, duplicates: 0 });
  expect(await add('b.csv', `${table}1.23457E+17,flax\n`)).toMatchObject({ kept: 1, duplicates: 2 });
});
