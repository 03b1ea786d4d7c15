import { expect, test } from 'vitest';
import { mboxEntry } from '../office.ts';
import { workbench } from '../workbench.ts';
import { expectRefusal, skein, skeinJson } from './skein.ts';

test('people are offered, refused, merged and split by address', async () => {
  const { add, call, file } = workbench();
  const [robert, bob] = ['robert.voss@mill.example', 'bob.voss@mill.example'];
  await add('a.mbox', [robert, bob].map((From) => mboxEntry({ From, Subject: From }, From)).join(''));
  const count = async () => (await call('people.find')).total;
  const { offers } = await skeinJson('merges', file);
  expect(offers).toMatchObject([{ people: [{ address: robert }, { address: bob }], against: [] }]);
  await skeinJson('merges', file, '--refuse', String(offers[0].people[0].id), bob);
  expect((await call('merges.offers')).total).toBe(0);
  expectRefusal(await skein('merge', file, robert, 'voss@mill.example'), 1, /Nobody .* “voss@mill.example”/);
  await skeinJson('merge', file, robert, 'Bob <Bob.Voss@mill.example>');
  expect(await count()).toBe(1);
  await skeinJson('split', file, bob);
  expect(await count()).toBe(2);
});
