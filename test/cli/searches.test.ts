import { expect, test } from 'vitest';
import { officeMail } from '../office.ts';
import { workbench } from '../workbench.ts';
import { skein, skeinJson } from './skein.ts';

test('a list of terms is counted within a saved search, and a bad line stops nothing', async () => {
  const { add, file, write } = workbench();
  await add('office.mbox', officeMail(30));
  const { total } = await skeinJson('search', file, 'apple', '--save', 'Fruit');
  expect(total).toBeGreaterThan(0);
  const terms = write('terms.txt', '\ufeff1. “apple”\r\n\r\n2. (crane\r\n3. absent\r\n');
  const { code, stdout, stderr } = await skein(
    'search',
    file,
    '--terms',
    terms,
    '--saved',
    'fruit',
    '--json',
  );
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    [
      { query: '“apple”', documents: total, unique: total, withThreads: total },
      {
        query: '(crane',
        documents: null,
        unique: null,
        withThreads: null,
        line: 3,
        error: expect.stringContaining('bracket'),
      },
      { query: 'absent', documents: 0, unique: 0, withThreads: 0 },
    ],
  ]);
  expect(stderr).toContain('Line 3 was not searched.');
  expect(await skeinJson('searches', file, '--rename', 'Fruit', '--to', 'Apples')).toMatchObject({
    saved: [{ name: 'Apples', description: 'apple' }],
    recent: [{ description: 'apple' }],
  });
});
