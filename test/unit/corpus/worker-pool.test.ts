import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { WorkerPool } from '../../../app/corpus/worker-pool.ts';
import { scratchFolder } from '../../workbench.ts';

test('each task gets its own answer, and a thread that dies fails its task', async () => {
  const code = 'export const double = (value) => 2 * value; export const die = () => process.exit(3);';
  await using pool = new WorkerPool(pathToFileURL(scratchFolder().write('tasks.mjs', code)).href, 2);
  const values = Array.from({ length: 20 }, (_, value) => value);
  expect(await Promise.all(values.map((value) => pool.run('double', value)))).toEqual(
    values.map((value) => 2 * value),
  );
  await expect(pool.run('die', null)).rejects.toMatchObject({ code: 'crashed' });
});
