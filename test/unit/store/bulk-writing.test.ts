import { statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { BulkWriting } from '../../../app/store/importing/bulk-writing.ts';
import { Project } from '../../../app/store/project.ts';
import { scratchFolder } from '../../workbench.ts';

const MEGABYTES = 40;

test('a long log is copied into the file by another thread, and later edits are synced again', async () => {
  const project = new Project(scratchFolder().path('test.skein'), { create: true });
  onTestFinished(() => project.close());
  const add = (bytes: number) => () =>
    project.run(`INSERT INTO originals (form, sha256, compressed) VALUES ('mime', x'', zeroblob(?))`, bytes);
  {
    await using writing = new BulkWriting(project);
    await writing.write(add(MEGABYTES * 1e6));
    await project.atomically(() => writing.write(add(1)));
  }
  expect(statSync(project.path).size).toBeGreaterThan(MEGABYTES * 1e6);
  expect(project.value('SELECT count(*) FROM originals')).toBe(2);
  expect(project.pragma('synchronous')).toEqual([{ synchronous: 2 }]);
});
