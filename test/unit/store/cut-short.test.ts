import { copyFileSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Project } from '../../../app/store/project.ts';
import { scratchFolder } from '../../workbench.ts';

const RELEASED = readFileSync('test/formats/format-1.skein');

test.for([-1, -1000, -8192, -9000, 8192, 100, 20, 1])(
  'a project cut at %i is refused and left as it is',
  (end) => {
    const { write, folder } = scratchFolder();
    const bytes = RELEASED.subarray(0, end);
    const file = write('a.skein', bytes);
    expect(() => new Project(file, { create: true })).toThrow(/is damaged|not a Skein project/);
    expect(readFileSync(file).equals(bytes)).toBe(true);
    expect(readdirSync(folder)).toEqual(['a.skein']);
  },
);

test('pages past the end may be in the log that a kill left, and no others may be missing', () => {
  const { write, path } = scratchFolder();
  new Project(write('a.skein', RELEASED)).close();
  const open = new Project(path('a.skein'));
  open.run('CREATE TABLE filler AS SELECT zeroblob(1000000) AS bytes');
  for (const name of ['whole', 'cut'])
    for (const suffix of ['', '-wal']) copyFileSync(path(`a.skein${suffix}`), path(`${name}.skein${suffix}`));
  open.close();

  const whole = new Project(path('whole.skein'));
  expect(whole.value('SELECT length(bytes) FROM filler')).toBe(1_000_000);
  whole.close();
  const size = Math.floor(statSync(path('cut.skein')).size / 2);
  truncateSync(path('cut.skein'), size);
  expect(() => new Project(path('cut.skein'))).toThrow('is damaged');
  expect(statSync(path('cut.skein')).size).toBe(size);
});
