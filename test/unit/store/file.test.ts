import { readFileSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { loadArrays, saveArrays } from '../../../app/store/arrays.ts';
import { MIGRATIONS } from '../../../app/store/migrations.ts';
import { Project } from '../../../app/store/project.ts';
import { scratchFolder } from '../../workbench.ts';

function newProject() {
  const path = scratchFolder().path('a.skein');
  const project = new Project(path, { create: true });
  project.run("INSERT INTO stop_words VALUES ('kept')");
  project.close();
  return path;
}

test.skipIf(process.platform === 'win32')('only its owner can read a project or its journal', () => {
  const path = newProject();
  const project = new Project(path);
  project.run("INSERT INTO stop_words VALUES ('more')");
  expect([path, `${path}-wal`].map((file) => statSync(file).mode & 0o777)).toEqual([0o600, 0o600]);
  project.close();
});

test('a file that is no project is refused and left as it was', () => {
  const { write, path } = scratchFolder();
  new Database(path('other.db')).exec('CREATE TABLE theirs (x)').close();
  for (const file of [write('notes.txt', 'Some notes.\n'.repeat(50)), path('other.db')]) {
    const before = readFileSync(file);
    expect(() => new Project(file, { create: true })).toThrow(`${file} is not a Skein project.`);
    expect(readFileSync(file)).toEqual(before);
  }
});

test('a migration runs after a backup, and an older Skein then refuses the file by name', () => {
  const path = newProject();
  const project = new Project(path, {
    migrations: [...MIGRATIONS, 'ALTER TABLE stop_words ADD COLUMN note TEXT'],
  });
  expect(project.rows('SELECT * FROM stop_words')).toEqual([{ word: 'kept', note: null }]);
  project.close();
  expect(() => new Project(path)).toThrow(/a\.skein was saved by a newer Skein/);

  const backup = new Project(`${path}.format-${MIGRATIONS.length}.backup`);
  expect(backup.rows('SELECT * FROM stop_words')).toEqual([{ word: 'kept' }]);
  backup.close();
});

test('a migration that fails changes nothing', () => {
  const path = newProject();
  expect(() => new Project(path, { migrations: [...MIGRATIONS, 'DELETE FROM stop_words; NOT SQL'] })).toThrow(
    /syntax/,
  );
  const project = new Project(path);
  expect(project.column('SELECT word FROM stop_words')).toEqual(['kept']);
  project.close();
});

test('arrays come back as they went in, also empty or in several parts', () => {
  const project = new Project(undefined);
  const long = Float64Array.from({ length: 5_000_000 }, (_, at) => at);
  const small = { none: new Int32Array(), view: Float32Array.of(1, 2, 3).subarray(1), words: ['é', '"'] };
  saveArrays(project, 'test', { ...small, long });
  const { long: loaded, ...rest } = loadArrays(project, 'test')!;
  expect(rest).toEqual(small);
  expect(Buffer.from(loaded.buffer).equals(Buffer.from(long.buffer))).toBe(true);
});

test('a commit waits for the disk', () => {
  const project = new Project(newProject());
  const FULL = 2;
  expect(project.value('PRAGMA synchronous')).toBe(FULL);
  project.close();
});
