import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXPORTS } from '../../../app/protocol/exporting.ts';
import { UNFINISHED_NOTICE } from '../../../app/protocol/ledger.ts';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

/** A project whose import of the folder `in/mail` was cancelled. */
async function stopped() {
  const bench = workbench();
  mkdirSync(bench.path('in/mail'), { recursive: true });
  bench.write('in/mail/a.mbox', officeMail(40));
  bench.write('in/mail/b.mbox', officeMail(20, { first: 40 }));
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === 'Counting words' && stop.abort();
  const inputs = [bench.path('in/mail')];
  await expect(bench.run('import', { inputs }, { signal: stop.signal, onProgress })).rejects.toThrow(
    'cancelled',
  );
  await bench.run('prepare');
  /** Imports, and says whether that left the first import unfinished. */
  const leavesUnfinished = async (name: string, options = {}) => {
    await bench.run('import', { inputs: [bench.path(name)], ...options });
    return (await bench.call('ledger.summary')).unfinished;
  };
  return { ...bench, leavesUnfinished };
}

test('every export tells of an unfinished import, until the request in the overview is run', async () => {
  const { run, call, path } = await stopped();
  await run('cluster', { k: 3 });
  const { text } = await call('documents.get', { id: 1 });
  await call('edit.addFinding', { document: 1, passage: text.slice(0, 20) });
  const requests = [
    ...Object.entries(EXPORTS).flatMap(([what, { formats }]) =>
      formats
        .filter(
          (format) =>
            !/pdf|png|xlsx|docx|dat|txt|tsv|jsonl/.test(format) &&
            !/predictions|links|conflicts|attachments|owners/.test(what),
        )
        .map((format) => ({ what, out: path(`${what}.${format}`) })),
    ),
    { what: 'report', out: path('hidden.html'), pseudonyms: true, section: ['years'] },
    { what: 'map', out: path('hidden.svg'), pseudonyms: true },
  ];
  const telling = async () => {
    for (const request of requests) await run('export', request);
    return requests.filter(({ out }) =>
      readFileSync(out, 'utf8').replaceAll('\n ', ' ').includes(UNFINISHED_NOTICE),
    );
  };
  expect(await telling()).toEqual(requests);
  const { unfinishedImports } = await call('project.overview');
  await run('import', unfinishedImports[0]);
  expect(await telling()).toEqual([]);
});

test('the folder around its inputs finishes it, with any options but narrower ones', async () => {
  const { leavesUnfinished } = await stopped();
  expect(await leavesUnfinished('in', { fromYear: 2001 })).toBe(true);
  expect(await leavesUnfinished('in', { labelFrom: 'folder' })).toBe(false);
});

test('its files finish it one by one, and other files do not', async () => {
  const { leavesUnfinished, write } = await stopped();
  write('in/mail-2.mbox', officeMail(5, { first: 60 }));
  expect(await leavesUnfinished('in/mail-2.mbox')).toBe(true);
  expect(await leavesUnfinished('in/mail/a.mbox')).toBe(true);
  expect(await leavesUnfinished('in/mail/b.mbox')).toBe(false);
});

test('a moved folder finishes it, and the place that it left does not', async () => {
  const { leavesUnfinished, write, path } = await stopped();
  renameSync(path('in/mail'), path('moved'));
  write('in/other.mbox', officeMail(70, { first: 60 }));
  expect(await leavesUnfinished('in')).toBe(true);
  expect(await leavesUnfinished('moved')).toBe(false);
});

test.each([[['in/mail']], [['in/mail/b.mbox', 'in/mail/a.mbox']]])('taking out %j ends it', async (names) => {
  const { run, call, path } = await stopped();
  for (const name of names) {
    expect(await call('ledger.summary')).toMatchObject({ unfinished: true });
    await run('takeOut', { source: path(name) });
  }
  expect(await call('ledger.summary')).toMatchObject({ unfinished: false });
});

test('finishing leaves out a file that was taken out, and a later import brings it back', async () => {
  const { run, call, path, leavesUnfinished } = await stopped();
  await run('takeOut', { source: path('in/mail/b.mbox') });
  expect(await leavesUnfinished('in/mail')).toBe(false);
  expect(await call('ledger.summary')).toMatchObject({ found: 40 });
  await leavesUnfinished('in/mail');
  expect(await call('ledger.summary')).toMatchObject({ found: 60 });
});
