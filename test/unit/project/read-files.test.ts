import { expect, it, onTestFinished } from 'vitest';
import { Project } from '../../../app/store/project.ts';
import { mailWith, zipOf } from '../../attached.ts';
import { workbench } from '../../workbench.ts';

async function nest(depth: number, copies: number): Promise<Buffer> {
  if (depth === 0) return zipOf({ 'note.txt': `one of ${copies}` });
  const inner = await nest(depth - 1, copies);
  return zipOf(Object.fromEntries(Array.from({ length: copies }, (_, at) => [`${at}.zip`, inner])));
}

it('stops at the limits of depth and number, and lists a known archive under a later message', async () => {
  const { add, file } = workbench();
  const plain = await zipOf({ 'a/offer.txt': 'The offer stands.' });
  const files = { 'deep.zip': await nest(5, 1), 'wide.zip': await nest(2, 80), 'plain.zip': plain };
  await add('first.mbox', mailWith('First', 'See attached.', files));
  await add('second.mbox', mailWith('Second', 'Once more.', { 'again.zip': plain }));

  const project = new Project(file);
  onTestFinished(() => project.close());
  const rows = `FROM attachments JOIN files ON files.id = file`;
  expect(project.rows(`SELECT name, reason ${rows} WHERE outcome != 'read' ORDER BY name`)).toEqual([
    { name: `deep.zip${'/0.zip'.repeat(5)}`, reason: expect.stringContaining('inside 5 other archives') },
    { name: 'wide.zip', reason: 'Its attachment unpacks to more than 10,000 files.' },
  ]);
  expect(project.column(`SELECT name ${rows} WHERE type = 'txt' ORDER BY name`)).toEqual([
    'again.zip/a/offer.txt',
    'plain.zip/a/offer.txt',
  ]);
});
