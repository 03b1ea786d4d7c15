import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { createBrowser } from '../../../app/cli/browser.ts';
import { ProjectService } from '../../../app/project/service.ts';
import { CHANGES_CORPUS, jobs } from '../../../app/protocol/jobs.ts';
import { tryLockCorpus } from '../../../app/store/corpus-lock.ts';
import { Project } from '../../../app/store/project.ts';
import { deleteDocuments } from '../../../app/store/importing/removal.ts';
import { mboxEntry, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

const SECRET = mboxEntry(
  {
    From: 'Una Quill <una@example.org>',
    Date: 'Mon, 1 Jan 2001 09:30:00 +0000',
    Subject: 'zanzibar',
    'Content-Type': 'multipart/mixed; boundary=b',
  },
  '--b\n\nzanzibar apple\n--b\nContent-Disposition: attachment; filename=plan.pdf\nContent-Type: application/pdf\n\nx\n--b--',
);
const filter = { query: 'zanzibar' };

/** The dictionary of the counts is in UTF-16. */
function holds(file: string, word: string) {
  const forms = [Buffer.from(word), Buffer.from(word, 'utf16le')];
  return [file, `${file}-wal`].some(
    (path) => existsSync(path) && forms.some((form) => readFileSync(path).includes(form)),
  );
}

/** Starts a job on a connection of its own, and settles when it waits for the corpus. */
async function startWaiting(file: string, name, params, signal?: AbortSignal) {
  const service = new ProjectService(file);
  onTestFinished(() => service.close());
  const { promise, resolve } = Promise.withResolvers<string>();
  const onProgress = ({ stage }) => resolve(stage);
  const result = service.run(name, params, { browser: createBrowser(), onProgress, signal });
  expect(await Promise.race([promise, result])).toMatch(/^Waiting/);
  return { result };
}

/** Starts `second` as soon as the first job is at work. Returns both results. */
async function overlap({ run, file }, first, second) {
  let other;
  const result = await run(...first, { onProgress: () => (other ??= startWaiting(file, ...second)) });
  return [result, await (await other).result];
}

describe('a corpus never changes under a job', () => {
  test('a removal waits for a clustering, and takes its run along', async () => {
    const bench = await clusteredOffice(SECRET);
    const [, removal] = await overlap(bench, ['cluster', { k: 4 }], ['remove', { filter }]);
    expect(removal).toEqual({ removed: 1 });
    expect(await bench.call('runs.list')).toEqual([]);
    expect(holds(bench.file, 'zanzibar')).toBe(false);
    expect(readdirSync(bench.folder).filter((name) => name.includes('lock'))).toEqual([]);
  });

  test('an import waits for a clustering, whose run can still be repeated', async () => {
    const bench = await clusteredOffice();
    const inputs = [bench.write('more.mbox', officeMail(9, { first: 60 }))];
    const [, imported] = await overlap(bench, ['cluster', { k: 4 }], ['import', { inputs }]);
    expect(imported.kept).toBe(9);
    const record = bench.path('record.json');
    await bench.run('export', { what: 'record', out: record });
    expect(await bench.run('repeat', { record, useProject: true })).toMatchObject({ same: true });

    // The run's corpus shares its counts with the present one, which a removal makes anew.
    await bench.run('import', { inputs: [bench.write('secret.mbox', SECRET)] });
    expect(await bench.run('remove', { filter })).toEqual({ removed: 1 });
    expect(holds(bench.file, 'zanzibar')).toBe(false);
    expect(await bench.run('repeat', { record, useProject: true })).toMatchObject({ same: true });
  });

  test('jobs that only read run side by side, and a waiting one can be cancelled, under any name of the file', async () => {
    const { file, run, path, call } = await clusteredOffice(SECRET);
    symlinkSync(file, path('link.skein'));
    using _reader = tryLockCorpus(file, 'read');
    await run('cluster', { k: 2 });
    const stop = new AbortController();
    const { result } = await startWaiting(path('link.skein'), 'remove', { filter }, stop.signal);
    stop.abort();
    await expect(result).rejects.toThrow('cancelled');
    expect(await call('documents.find', { filter })).toHaveLength(1);
  });

  test('every job that needs no parameters waits for an import', async () => {
    const { file } = await clusteredOffice();
    using _importer = tryLockCorpus(file, 'change');
    const names = Object.keys(jobs).filter(
      (name) =>
        jobs[name].params.safeParse({}).success && !/previewTables|reviewer|backends|installation/.test(name),
    );
    expect(names).toEqual(expect.arrayContaining(['cluster', 'train', 'prepare', CHANGES_CORPUS[0]]));
    for (const name of names) {
      const stop = new AbortController();
      const { result } = await startWaiting(file, name, {}, stop.signal);
      stop.abort();
      await expect(result).rejects.toThrow('cancelled');
    }
  });
});

describe('a half-prepared project', () => {
  test.for(['import', 'keepDrafts'])(
    'answers nothing after a stopped %s, until it is finished',
    async (name) => {
      const { run, call, write, person } = await clusteredOffice();
      const stop = new AbortController();
      const params =
        name === 'import'
          ? { inputs: [write('una.mbox', SECRET)] }
          : { textFile: write('a.txt', 'zanzibar') };
      const onProgress = ({ stage }) => stage === 'Counting words' && stop.abort();
      await expect(run(name, params, { signal: stop.signal, onProgress })).rejects.toThrow('cancelled');
      await expect(person('Una')).rejects.toThrow('has not finished');
      expect(await call('project.overview')).toMatchObject({ prepared: false });
      await run('prepare');
      expect(await call('project.overview')).toMatchObject({
        prepared: true,
        people: name === 'import' ? 11 : 10,
      });
    },
  );

  test.for(['prepare', 'importSample'])('is scrubbed by %s after a removal that was killed', async (name) => {
    const { run, call, file } = await clusteredOffice(SECRET);
    const killed = new Project(file);
    deleteDocuments(killed, Int32Array.from(await call('documents.find', { filter })));
    killed.close();
    expect(holds(file, 'zanzibar')).toBe(true);
    const stop = new AbortController();
    const onProgress = ({ stage }) => !stage.startsWith('Erasing') && stop.abort();
    await expect(run(name, {}, { signal: stop.signal, onProgress })).rejects.toThrow('cancelled');
    expect(holds(file, 'zanzibar')).toBe(false);
  });

  test('a removal that is cancelled too late says that it removed', async () => {
    const { run } = await clusteredOffice(SECRET);
    const stop = new AbortController();
    const onProgress = ({ stage }) => stage === 'Counting words' && stop.abort();
    expect(await run('remove', { filter }, { signal: stop.signal, onProgress })).toEqual({ removed: 1 });
  });
});

test.for([
  ['documents', 'csv', 4],
  ['documents', 'tsv', 4],
  ['documents', 'xlsx', 4],
  ['documents', 'json', 4],
  ['documents', 'jsonl', 4],
  ['tables', 'xlsx', 4],
  ['mail', 'mbox', 2],
] as const)(
  'an earlier export of %s as %s brings nothing removed back',
  async ([what, extension, copies]) => {
    const { add, run, call, path, write, file, warnings } = workbench();
    await add('office.mbox', officeMail(6) + SECRET);
    await add(
      'rows.csv',
      'id,from,to,subject,text\nm1,ida@example.org,bo@example.org,zanzibar,a row of mail\n',
    );
    await add('notes.csv', 'id,title,text\n-a,zanzibar,a note\n');
    await run('keepDrafts', { textFile: write('draft.txt', 'zanzibar  draft\nof mine\n') });
    const out = path(`earlier.${extension}`);
    await run('export', { what, out });
    expect(await run('remove', { filter })).toEqual({ removed: 4 });

    for (let time = 0; time < 2; time++) {
      await run('import', { inputs: [out] });
      expect(await call('documents.find', { filter })).toHaveLength(0);
      const lines = await call('ledger.records', { input: out, outcome: 'excluded' });
      expect(lines.map(({ reason }) => reason)).toEqual(
        Array(copies).fill(expect.stringMatching(/removed/i)),
      );
    }
    expect(warnings).toContain(`Left out, as removed from this project earlier: ${copies} records.`);
    expect(holds(file, 'zanzibar')).toBe(false);
  },
);
