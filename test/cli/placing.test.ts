import { expect, test } from 'vitest';
import { officeMail } from '../office.ts';
import { clusteredOffice } from '../workbench.ts';
import { skein, skeinJson } from './skein.ts';

test('an import says what it placed, and a search finds it as new', async () => {
  const { file, write } = await clusteredOffice();
  const inputs = [
    write('more.mbox', officeMail(6, { first: 60 })),
    write('odd.csv', 'id,text\nodd,zeppelin'),
  ];
  expect((await skein('import', file, ...inputs)).stdout).toContain(
    '7 added; 6 placed in the current clusters, and 1 fits none.',
  );
  const found = await skeinJson('search', file, 'is:new cluster:0');
  expect(found).toMatchObject({ total: 1, documents: [{ id: 'odd', is_new: true }] });
});
