import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { matterMail } from '../matters.ts';
import { officeMail } from '../office.ts';
import { scratchFolder } from '../workbench.ts';
import { expectRefusal, outcomeOf, skein, skeinJson, start } from './skein.ts';

async function importedOffice() {
  const scratch = scratchFolder();
  const project = scratch.path('office.skein');
  scratch.write('office.mbox', officeMail(60));
  scratch.write('1.cats', '1,3,2\n');
  const imported = await skeinJson('import', project, scratch.folder);
  return { ...scratch, project, imported };
}

test('analyze with no input reports on the sample, and leaves only the report', async () => {
  const { folder, path } = scratchFolder();
  const { found, kept, clusters, report } = await skeinJson('analyze', '--k', '12', '--out', path('r.html'));
  expect([found > 1500, kept > 1500, clusters.length, report]).toEqual([true, true, 12, path('r.html')]);
  expect(clusters.some(({ keywords }) => /razor/i.test(keywords.slice(0, 3).join()))).toBe(true);
  expect(readFileSync(report, 'utf8')).not.toMatch(/\bsex|porn|fuck/i);
  expect(readFileSync(report, 'utf8').match(/<article/g)).toHaveLength(12);
  expect(readdirSync(folder)).toEqual(['r.html']);
});

test('import, cluster, search and info answer in the JSON of the contract', async () => {
  const { project, imported, path } = await importedOffice();
  expect(imported).toMatchObject({
    found: 60,
    kept: 60,
    duplicates: 0,
    excluded: 0,
    failed: 0,
    links: 0,
    skippedFiles: expect.arrayContaining([expect.objectContaining({ path: path('1.cats') })]),
  });

  const result = await skeinJson('cluster', project, '--k', '3', '--seed', '4');
  expect(result).toMatchObject({
    run: 1,
    fitSeconds: expect.any(Number),
    clusters: [1, 2, 3].map((id) => ({ id, size: 20 })),
  });
  for (const { keywords } of result.clusters) expect(keywords.length).toBeGreaterThanOrEqual(10);

  const found = await skeinJson(
    'search',
    project,
    '--person',
    'fontaine',
    '--since',
    '2001-02-01',
    '--order',
    'oldest',
  );
  expect(found.documents.map(({ date }) => date.slice(0, 10))).toEqual(['2001-02-10', '2001-02-20']);
  expect(await skeinJson('info', project)).toMatchObject({ documents: 60, people: 10, runs: [{ id: 1 }] });
});

test('cluster prints the first topics, whose ids are filters', async () => {
  const { write, path } = scratchFolder();
  const project = path('office.skein');
  await skeinJson('import', project, write('office.mbox', matterMail()));
  const { stdout } = await skein('cluster', project, '--k', '3', '--tree', 'topics', '--no-map');
  const [, topic] = /(\d+) +20 +diesel spill, /.exec(stdout) ?? [];
  expect((await skeinJson('search', project, 'diesel', '--topic', topic)).total).toBe(20);
  expectRefusal(await skein('search', project, '--topic', '99'), 1, /has no topic 99/);
});

test('a result depends on neither the time zone, the locale nor the number of threads', async () => {
  const { write, path } = scratchFolder();
  const mail = write('office.mbox', matterMail(90).replaceAll(' GMT', ''));
  const exports = await Promise.all(
    [
      { TZ: 'Pacific/Auckland', LC_ALL: 'tr_TR.UTF-8', SKEIN_THREADS: '1' },
      { TZ: 'America/Los_Angeles', LC_ALL: 'C', SKEIN_THREADS: '3' },
    ].map(async (settings, at) => {
      const run = (...args: string[]) => outcomeOf(start(args, { env: { ...process.env, ...settings } }));
      await run(
        'analyze',
        mail,
        '--k',
        '3',
        '--tree',
        'topics',
        '--project',
        path(`${at}.skein`),
        '--out',
        path(`${at}.html`),
      );
      await run('export', path(`${at}.skein`), '--what', 'documents', '--out', path(`${at}.csv`));
      return readFileSync(path(`${at}.csv`), 'utf8');
    }),
  );
  expect(exports[0]).toBe(exports[1]);
});

test('a mistake gets one sentence, and leaves the project as it was', async () => {
  const { project, path, write } = await importedOffice();
  const before = await skeinJson('info', project);
  mkdirSync(path('empty'));
  const more = write('more.mbox', officeMail(3, { first: 60 }));
  expectRefusal(await skein('import', project, path('missing')), 1, /missing/);
  expectRefusal(await skein('import', project, path('empty')), 1, /empty holds no files\.$/);
  expectRefusal(
    await skein('cluster', project, '--k', '61'),
    1,
    /more clusters \(61\) than documents \(60\)/,
  );
  expectRefusal(
    await skein('analyze', more, '--project', project, '--k', '99', '--out', path('r.html')),
    1,
    /more clusters/,
  );
  expectRefusal(
    await skein('analyze', more, '--project', project, '--out', path('no/r.html')),
    1,
    /folder does not exist/,
  );
  expectRefusal(
    await skein('export', project, '--what', 'report', '--out', path('r.html')),
    1,
    /not been clustered/,
  );
  const misspelt = await skein('search', project, 'gas', 'form:kean');
  expectRefusal(misspelt, 2, /“form:” at character 5 .* Write from:/);
  expect(misspelt.stderr).toContain('  gas form:kean\n      ^^^^^\n');
  expect((await skein('search', project, 'from:ingrid halvorsen', 'apple')).stdout).toContain(
    'is from “ingrid halvorsen” and contains “apple”',
  );
  expectRefusal(await skein('search', project, '--custodian', 'nobody'), 1, /no mailbox of “nobody”/);
  expectRefusal(await skein('remove', project, '--query', 'cargo'), 2, /add --yes/);
  expect(await skeinJson('info', project)).toEqual(before);

  expectRefusal(await skein('import', more, project), 1, /more\.mbox is not a Skein project/);
  expectRefusal(await skein('import', path('new.skein'), path('empty')), 1, /no files/);
  expect(existsSync(path('new.skein'))).toBe(false);
});

test.for([
  [['cluster', 'p.skein', '--k', 'many'], /--k.*not a number/],
  [['cluster', 'p.skein', '--k', '2.5'], /--k cannot be used/],
  [['cluster', 'p.skein', '--method', 'magic'], /--method cannot be used/],
  [['analyze', '--out', 'r.docx'], /\.html or \.pdf/],
  [['export', 'p.skein', '--out', 'a.csv'], /--what/],
  [['remove', 'p.skein', '--query', 'gas', '--query', 'coal', '--yes'], /--query takes one value/],
  [['remove', 'p.skein', '--query', ' ', '--custodian', 'stone-a', '--yes'], /--query is blank/],
  [['evaluate', 'p.skein', '--target', 'next-value'], /--target goes with --what prediction/],
  [['unravel'], /unknown command/],
])('%j is a usage error', async ([args, message]) => {
  const outcome = await skein(...args, '--json');
  expectRefusal(outcome, 2, message);
  expect(JSON.parse(outcome.stdout).error.code).toBe('usage');
});

test('a report prints to PDF and the map to PNG', async () => {
  const { project, path } = await importedOffice();
  await skeinJson('cluster', project, '--k', '3');
  await skeinJson('export', project, '--what', 'report', '--out', path('r.pdf'));
  await skeinJson('export', project, '--what', 'map', '--out', path('m.png'));
  expect(readFileSync(path('r.pdf'), 'latin1').match(/\/Type \/Page\b/g)!.length).toBeGreaterThan(2);
  const png = readFileSync(path('m.png'));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 2500]);
});

test('doctor names the SIMD path and every training backend', async () => {
  const { kernels, backends } = await skeinJson('doctor');
  expect(kernels).toMatch(/SIMD/);
  expect(backends.map(({ name }) => name)).toEqual(['cuda', 'webgpu', 'cpu', 'wasm']);
});
