// The drives R: and S: and the share are made by scripts/test-windows.ts.

import {
  copyFileSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  writeFileSync,
} from 'node:fs';
import { join, toNamespacedPath } from 'node:path';
import { Worker } from 'node:worker_threads';
import { expect, onTestFinished, test } from 'vitest';
import { tryLockCorpus } from '../../app/store/corpus-lock.ts';
import { Project } from '../../app/store/project.ts';
import { zipOf } from '../attached.ts';
import { skeinJson } from '../cli/skein.ts';
import { officeMail } from '../office.ts';
import { scratchFolder, workbench } from '../workbench.ts';

function sourcesOf(file: string) {
  const project = new Project(file);
  try {
    return project.rows('SELECT path, input FROM sources ORDER BY path');
  } finally {
    project.close();
  }
}

test('a source is one source in any spelling, also after its folder is renamed to capitals', async () => {
  const { run, file, path, write } = workbench();
  mkdirSync(path('Mail'));
  const mail = write('Mail/Ann.mbox', officeMail(3));
  for (const input of [
    path('mail').toLowerCase(),
    path('MAIL').replaceAll('\\', '/'),
    toNamespacedPath(mail),
  ])
    await run('import', { inputs: [input] });
  expect(sourcesOf(file)).toEqual([{ path: mail, input: path('Mail') }]);
  await expect(run('export', { what: 'mail', out: mail.toUpperCase() })).rejects.toThrow(
    'one of its sources',
  );

  // In one step Wine would change nothing.
  renameSync(path('Mail'), path('Post'));
  renameSync(path('Post'), path('MAIL'));
  await run('import', { inputs: [path('Mail')] });
  expect(sourcesOf(file)).toEqual([{ path: path('MAIL/Ann.mbox'), input: path('MAIL') }]);
  await run('takeOut', { source: path('mail') });
  expect(sourcesOf(file)).toEqual([]);
});

test('a whole drive is an input, whose load file finds its texts, and which may get another letter', async () => {
  const { run, file, keys } = workbench();
  mkdirSync('R:\\TEXT');
  writeFileSync('R:\\TEXT\\A1.txt', 'The ferry waits for the tide');
  writeFileSync('R:\\set.dat', 'þBEGDOCþ\x14þTEXTPATHþ\r\nþA1þ\x14þtext\\a1.TXTþ\r\n');
  await run('import', { inputs: ['r:/'] });
  expect(await keys({ query: 'ferry' })).toEqual(['A1']);
  expect(sourcesOf(file)).toContainEqual({ path: 'R:\\set.dat', input: 'R:\\' });

  for (const name of readdirSync('R:\\')) renameSync(`R:\\${name}`, `S:\\${name}`);
  await run('import', { inputs: ['S:\\'] });
  expect(sourcesOf(file)).toContainEqual({ path: 'S:\\set.dat', input: 'S:\\' });
  expect(JSON.stringify(sourcesOf(file))).not.toContain('R:');
});

test('a table in an archive takes its own settings', async () => {
  const { run, write, keys } = workbench();
  const zip = write('Set.zip', await zipOf({ 'in/t.csv': 'id,one,two\na,red clay,blue glaze\n' }));
  const tables = [{ path: `${zip.toLowerCase()}!/in/t.csv`, textColumn: 'two' }];
  await run('import', { inputs: [zip], tables });
  expect([await keys({ query: 'glaze' }), await keys({ query: 'clay' })]).toEqual([['a'], []]);
});

test.for(['long', 'share'])('a project on a %s path is migrated, rewritten and exported', async (kind) => {
  const parent = kind === 'long' ? join(scratchFolder().folder, 'é'.repeat(100)) : '\\\\FILES\\Matters';
  const folder = join(parent, 'a'.repeat(100), 'b'.repeat(100));
  const [project, out] = ['p.skein', 'out'].map((name) => join(folder, name));
  mkdirSync(folder, { recursive: true });
  copyFileSync(join(import.meta.dirname, '../formats/format-1.skein'), project);
  writeFileSync(join(folder, 'more.mbox'), officeMail(3, { first: 900 }));

  expect(await skeinJson('import', project, join(folder, '*.MBOX'))).toMatchObject({ kept: 3 });
  expect(existsSync(`${project}.format-1.backup`)).toBe(true);
  await skeinJson('remove', project, '--query', 'crane', '--yes');
  await skeinJson('export', project, '--what', 'load-file', '--out', out);
  expect(readdirSync(folder)).toEqual(['more.mbox', 'out', 'p.skein']);
  expect(readdirSync(out)).toContain('loadfile.dat');
});

test('nothing is written under a name that Windows cannot use', async () => {
  const { add, run, path, folder } = workbench();
  await add('a.mbox', officeMail(3));
  const before = readdirSync(folder);
  await expect(run('export', { what: 'documents', out: path('con.csv') })).rejects.toThrow(
    'CON for a device',
  );
  await expect(run('export', { what: 'documents', out: path('Re: a.csv') })).rejects.toThrow(
    'no : in a name',
  );
  await expect(run('export', { what: 'load-file', out: path('Acme Inc.') })).rejects.toThrow(
    'no dot or space',
  );
  expect(() => new Project(path('nul.skein'), { create: true })).toThrow('NUL for a device');
  expect(readdirSync(folder)).toEqual(before);
});

test('an export waits for a file that is held briefly, and leaves one that stays open as it was', async () => {
  const { add, run, write, path } = workbench();
  await add('a.mbox', officeMail(3));
  const out = write('d.csv', 'earlier');
  const held = openSync(out, 'r');
  await expect(run('export', { what: 'documents', out })).rejects.toThrow('open in another program');
  expect([readFileSync(out, 'utf8'), existsSync(path('.d.csv.part'))]).toEqual(['earlier', false]);

  // It lets go only once the new file waits beside the old one.
  const scanner = new Worker(
    `const { closeSync, statSync } = require('node:fs');
    const [held, draft] = require('node:worker_threads').workerData;
    const timer = setInterval(() => {
      if (!statSync(draft, { throwIfNoEntry: false })?.size) return;
      clearInterval(timer);
      setTimeout(closeSync, 200, held);
    }, 10);`,
    { eval: true, workerData: [held, path('.d.csv.part')], trackUnmanagedFds: false },
  );
  onTestFinished(() => void scanner.terminate());
  await new Promise((resolve) => scanner.once('online', resolve));
  await run('export', { what: 'documents', out });
  expect(readFileSync(out, 'utf8')).toContain('id,');
});

test('the corpus lock holds under any spelling, and goes with its last holder', () => {
  const { file, path } = workbench();
  const shouted = new Project(file.toUpperCase());
  onTestFinished(() => shouted.close());
  const [first, second] = [file, shouted.path].map((project) => tryLockCorpus(project, 'read')!);
  first[Symbol.dispose]();
  expect(tryLockCorpus(file, 'change')).toBeUndefined();
  second[Symbol.dispose]();
  expect(existsSync(path('test.skein-lock'))).toBe(false);
  using changing = tryLockCorpus(shouted.path, 'change');
  expect([changing !== undefined, tryLockCorpus(file, 'read')]).toEqual([true, undefined]);
});
