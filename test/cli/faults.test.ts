import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import { drawPdfPage } from '../../app/corpus/attachments/pages/pdf.ts';
import { saveRecognisedPage } from '../../app/store/ocr/scans.ts';
import { Project } from '../../app/store/project.ts';
import { mailWith, pdfOf, zipOf } from '../attached.ts';
import { officeMail } from '../office.ts';
import { clusteredOffice, scratchFolder, workbench } from '../workbench.ts';
import { expectRefusal, outcomeOf, SKEIN, skein, skeinJson, start } from './skein.ts';

/** Enough for an import to commit several times. */
const MESSAGES = 1500;

/** A large mailbox and its unbroken import, which is slow to make and so is shared. Tests only read or copy them. */
const shared = mkdtempDisposableSync(join(realpathSync(tmpdir()), 'skein-test-'));
const [mail, whole] = [join(shared.path, 'large.mbox'), join(shared.path, 'whole.skein')];
beforeAll(async () => {
  writeFileSync(mail, officeMail(MESSAGES, { filler: 180 }));
  await skeinJson('import', whole, mail);
  return () => shared.remove();
});

function query(path: string, sql: string) {
  const database = new Database(path, { fileMustExist: true });
  try {
    return database.prepare(sql).raw().all();
  } finally {
    database.close();
  }
}

function expectSound(path: string) {
  expect(query(path, 'PRAGMA integrity_check')).toEqual([['ok']]);
  expect(query(path, 'PRAGMA foreign_key_check')).toEqual([]);
}

async function killWhen(child, isTime: (stderr: string) => boolean) {
  let stderr = '';
  child.stderr.on('data', (chunk) => (stderr += chunk));
  const closed = once(child, 'close');
  while (child.exitCode === null && !isTime(stderr)) await setTimeout(2);
  child.kill('SIGKILL');
  const [, signal] = await closed;
  expect(signal, 'The command ended before it could be killed.').toBe('SIGKILL');
}

/** A job that stops for good, with all its locks, as it begins `stage`. */
async function stalledJob(file: string, name: string, params: object, stage: string) {
  const child = spawn(process.execPath, [
    '--input-type=module',
    '-e',
    `
    const { ProjectService } = await import(${JSON.stringify(new URL('../../app/project/service.ts', import.meta.url))});
    await new ProjectService(process.argv[1]).run('${name}', ${JSON.stringify(params)}, {
      onProgress({ stage }) {
        if (stage !== '${stage}') return;
        (process.getBuiltinModule('fs')).writeSync(1, stage);
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      },
    });`,
    file,
  ]);
  onTestFinished(() => void child.kill('SIGKILL'));
  expect(await Promise.race([once(child.stdout, 'data').then(String), text(child.stderr)])).toBe(stage);
  return child;
}

describe('a kill', () => {
  test('during an addition and its OCR, with another writer waiting, loses nothing and repeats nothing', async () => {
    const { png } = await drawPdfPage({ type: 'pdf', bytes: pdfOf('Never recognised'), page: 0 }, 1000);
    const files = {
      'scan.png': png,
      'notes.zip': await zipOf({ 'tides.txt': 'The ferry waits for the tide' }),
    };
    const [broken, unbroken] = [await clusteredOffice(), await clusteredOffice()];
    const inputs = [
      broken.write('more.mbox', officeMail(20, { first: 60 }) + mailWith('Cider', 'See these.', files)),
    ];
    const stages = new Set<string>();
    const onProgress = ({ stage }) => stages.add(stage);

    const importer = await stalledJob(broken.file, 'import', { inputs }, 'Saving');
    const second = broken.run(
      'import',
      { inputs },
      {
        onProgress({ stage }) {
          if (stage.startsWith('Waiting')) importer.kill('SIGKILL');
          stages.add(stage);
        },
      },
    );
    await Promise.all([second, unbroken.run('import', { inputs })]);

    // As if OCR had been killed after its last page.
    for (const { file } of [broken, unbroken]) {
      const project = new Project(file);
      const scan = project.value<number>("SELECT file FROM attachments WHERE name = 'scan.png'")!;
      saveRecognisedPage(project, scan, { page: 0, text: 'apple harvest ladder', confidence: 90, fault: '' });
      project.close();
    }
    await killWhen(await stalledJob(broken.file, 'ocr', {}, 'Saving'), () => true);
    expect(await broken.run('ocr', {}, { onProgress })).toEqual({ files: 0, failed: 0, pages: 0 });
    await unbroken.run('ocr');

    expect(stages).toContain('Saving');
    expect([...stages].filter((stage) => /attachments|Counting|Finding repeated/.test(stage))).toEqual([]);
    expectSound(broken.file);
    for (const table of [
      'documents',
      'identities',
      'people',
      'grouping',
      'cleaning',
      'preparation',
      'assignments',
    ])
      expect(query(broken.file, `SELECT * FROM ${table}`), table).toEqual(
        query(unbroken.file, `SELECT * FROM ${table}`),
      );
    expect(await broken.keys({ query: 'attachment-text:ladder attachment-text:ferry' })).toHaveLength(1);
  });

  test('at any stage of an import loses nothing, and the import then ends as an unbroken one does', async () => {
    const broken = scratchFolder().path('broken.skein');

    const journal = () => statSync(`${broken}-wal`, { throwIfNoEntry: false })?.size ?? 0;
    await killWhen(start(['import', broken, mail]), () => journal() > 1e6);
    expectSound(broken);
    for (const stage of ['Identifying people', 'Counting words']) {
      await killWhen(start(['import', broken, mail]), (stderr) => stderr.includes(stage));
      expectSound(broken);
    }
    expect(await skeinJson('info', broken)).toMatchObject({
      documents: MESSAGES,
      ledger: { unfinished: true },
      unfinished: true,
    });
    const searched = await skein('search', broken, 'apple');
    expect(searched.stdout).toMatch(/documents may be missing\.\n$/);
    expect(searched.stderr).toContain(`To finish it, import ${mail} again.`);
    expect(await skeinJson('search', broken, 'apple')).toMatchObject({ unfinished: true });

    await skeinJson('import', broken, mail);
    for (const sql of [
      ...['documents', 'ledger', 'participants', 'people', 'cleaning', 'preparation'].map(
        (table) => `SELECT * FROM ${table}`,
      ),
      // Not the stamp, which a file gets only once it is some seconds old.
      'SELECT id, path, input, format, bytes, sha256, skipped, untraced, version_of FROM sources',
    ])
      expect(query(broken, sql), sql).toEqual(query(whole, sql));
    expect((await skeinJson('info', broken)).ledger.unfinished).toBe(false);
  });

  test('late in a removal is made good by the next command, which waits while the remover lives', async () => {
    const { file } = workbench(whole);
    const search = [
      'search',
      file,
      '--person',
      'ingrid.halvorsen@example.org',
      '--until',
      '2001-01-31',
      '--json',
    ];
    const before = await skein(...search);

    // That comes after the documents are deleted.
    const remover = await stalledJob(file, 'remove', { filter: { query: 'crane' } }, 'Identifying people');
    expect(query(file, 'SELECT count(*) FROM people')).toEqual([[0]]);

    const searcher = start(search);
    const stdout = text(searcher.stdout);
    expect(String(await once(searcher.stderr, 'data'))).toContain('Waiting for an import or removal');
    remover.kill('SIGKILL');
    const { total } = JSON.parse(await stdout);
    expect(total).toBeGreaterThan(0);
    expect(total).toBe(JSON.parse(before.stdout).total);
    expectSound(file);
  });

  test('during a run or an export keeps the finished runs and the earlier file', async () => {
    const { run, file, write, path } = workbench(whole);
    await run('cluster', { k: 3 });
    await killWhen(start(['cluster', file, '--k', '30', '--starts', '40']), (stderr) =>
      stderr.includes('Finding clusters'),
    );
    expect(query(file, 'SELECT run, count(*) FROM assignments GROUP BY run')).toEqual([[1, MESSAGES]]);

    const out = write('mail.mbox', 'earlier');
    await killWhen(start(['export', file, '--what', 'mail', '--out', out]), () =>
      existsSync(path('.mail.mbox.part')),
    );
    expect(readFileSync(out, 'utf8')).toBe('earlier');
    await skeinJson('export', file, '--what', 'mail', '--out', out, '--until', '2001-01-03');
    expect(existsSync(path('.mail.mbox.part'))).toBe(false);
    expectSound(file);
  });

  test('among edits keeps each one that was answered, and no half of one', async () => {
    const { file } = await clusteredOffice();
    const editor = `
      const { ProjectService } = await import(${JSON.stringify(new URL('../../app/project/service.ts', import.meta.url))});
      const project = new ProjectService(process.argv[1]);
      const documents = await project.call('documents.find', { filter: {} });
      for (let edit = 1; edit < 1e6; edit++) {
        await project.call('edit.label', { documents, label: String(edit) });
        if (edit === 25) console.error('answered');
      }`;
    await killWhen(spawn(process.execPath, ['--input-type=module', '-e', editor, file]), (stderr) =>
      stderr.includes('answered'),
    );
    expectSound(file);
    const [[edits]] = query(file, 'SELECT count(*) FROM edits');
    expect(edits).toBeGreaterThanOrEqual(25);
    expect(query(file, 'SELECT label, count(*) FROM labels GROUP BY label')).toEqual([[String(edits), 60]]);
  });
});

describe('on Linux', () => {
  beforeEach(({ skip }) => skip(process.platform !== 'linux', 'needs signals, ulimit and setpriv'));

  test('Ctrl+C cancels an export, and leaves no part of it', async () => {
    const { file, path } = workbench(whole);
    const child = start(['export', file, '--what', 'mail', '--out', path('mail.mbox')]);
    const outcome = outcomeOf(child);
    while (child.exitCode === null && !existsSync(path('.mail.mbox.part'))) await setTimeout(2);
    child.kill('SIGINT');
    expectRefusal(await outcome, 1, /was cancelled/);
    expect([path('mail.mbox'), path('.mail.mbox.part')].filter(existsSync)).toEqual([]);
  });

  /** A limit on the size of files makes writes fail part-way, as a full disk does, and needs no mount. */
  const withSpace = (blocks: number, ...args: string[]) =>
    outcomeOf(
      spawn('sh', [
        '-c',
        `trap '' XFSZ; ulimit -f ${blocks}; exec "$@"`,
        'sh',
        process.execPath,
        SKEIN,
        ...args,
      ]),
    );

  /** Root is not bound by permissions until it gives that power up. */
  const asOrdinaryUser = (...args: string[]) =>
    process.getuid!() === 0
      ? outcomeOf(
          spawn('setpriv', [
            '--bounding-set=-dac_override',
            '--inh-caps=-dac_override',
            process.execPath,
            SKEIN,
            ...args,
          ]),
        )
      : skein(...args);

  test.for([8, 200, 2048])(
    'a first import with %i blocks of space claims no work that it lost',
    async (blocks) => {
      const { folder, path } = scratchFolder();
      const outcome = await withSpace(blocks, 'import', path('new.skein'), mail);
      expectRefusal(outcome, 1, /disk .* full; free some space and try again\.( No project was made\.)?$/);
      expect(readdirSync(folder)).toEqual([]);
    },
  );

  test('a disk that takes no more fails an import or an export, and harms neither file', async () => {
    const { file, path } = await clusteredOffice();
    expectRefusal(await withSpace(2048, 'import', file, mail), 1, /disk .* full/);
    expectSound(file);
    expect(await skeinJson('info', file)).toMatchObject({ documents: 60, runs: [{ id: 1 }] });

    await skeinJson('import', file, mail);
    expectRefusal(
      await withSpace(2048, 'export', file, '--what', 'documents', '--out', path('d.csv')),
      1,
      /cannot be written/,
    );
    expect([path('d.csv'), path('.d.csv.part')].filter(existsSync)).toEqual([]);
  });

  test('a read-only folder is named as the cause', async () => {
    const { path, write } = scratchFolder();
    const mail = write('a.mbox', officeMail(9));
    mkdirSync(path('locked'));
    await skeinJson('import', path('locked/old.skein'), mail);
    chmodSync(path('locked'), 0o555);
    expectRefusal(await asOrdinaryUser('import', path('locked/new.skein'), mail), 1, /read-only/);
    expectRefusal(await asOrdinaryUser('cluster', path('locked/old.skein')), 1, /read-only|may write/);
    expectRefusal(await asOrdinaryUser('analyze', mail, '--out', path('locked/r.html')), 1, /read-only/);
    chmodSync(path('locked'), 0o755);
  });
});

test('a project needs none of its sources', async () => {
  const { file, path } = await clusteredOffice();
  rmSync(path('office.mbox'));
  expect(
    (await skeinJson('analyze', '--project', file, '--k', '3', '--out', path('r.html'))).clusters,
  ).toHaveLength(3);
});

test('a damaged project is called damaged', async () => {
  const { write, path } = scratchFolder();
  await skeinJson('import', path('a.skein'), write('a.mbox', officeMail(60)));
  const bytes = readFileSync(path('a.skein'));
  copyFileSync(path('a.skein'), path('b.skein'));
  writeFileSync(path('a.skein'), bytes.subarray(0, bytes.length / 2));
  writeFileSync(path('b.skein'), bytes.fill(0xab, 20_000));
  for (const name of ['a.skein', 'b.skein']) expectRefusal(await skein('info', path(name)), 1, /is damaged/);
});

test('an open project goes on taking edits while commands work on it, and hears of what they did', async () => {
  const { file, write, call, service, keys } = await clusteredOffice();
  service.changes();
  let working = true;
  const commands = Promise.all([
    skeinJson('import', file, write('more.mbox', officeMail(300, { first: 60 }))),
    skeinJson('cluster', file, '--k', '4'),
  ]).finally(() => (working = false));
  let edits = 0;
  while (working) {
    await call('edit.label', { documents: [1], label: String(++edits) });
    await setTimeout(20);
  }
  await commands;
  expect(service.changes()).toEqual(expect.arrayContaining(['corpus', 'runs']));
  expect(await call('project.overview')).toMatchObject({ documents: 360, run: 2 });
  expect(await keys({ label: String(edits) })).toHaveLength(1);
  expectSound(file);
});
