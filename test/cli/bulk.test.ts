import { expect, test } from 'vitest';
import { newsletter } from '../bulk-mail.ts';
import { officeMail } from '../office.ts';
import { workbench } from '../workbench.ts';
import { expectRefusal, skein, skeinJson } from './skein.ts';

test('one command sets bulk mail aside, and one restores it', async () => {
  const { add, run, file } = workbench();
  await add('office.mbox', officeMail(60) + newsletter(7));
  expectRefusal(await skein('set-aside', file, '--bulk'), 1, /no cluster “Bulk mail”/);
  expectRefusal(await skein('set-aside', file, '--query', 'comet'), 2, /--reason/);
  await run('cluster');
  expect(await skeinJson('set-aside', file, '--bulk')).toMatchObject({
    rule: { reason: 'Bulk mail' },
    setAside: 7,
  });
  expect(await skeinJson('set-aside', file, '--bulk', '--restore')).toMatchObject({
    restored: 7,
    setAside: 0,
  });
});
