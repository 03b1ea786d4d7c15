import { appendFileSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Recorder } from '../../../app/project/importing/recorder.ts';
import { workbench } from '../../workbench.ts';
import { mbox, message } from '../corpus/mail/fixtures.ts';

const about = (word: string, headers = {}) =>
  message({ Subject: word, ...headers }, `The ${word} is ready.\n`);
const FIRST = {
  'bo/inbox/1': about('kiln'),
  'cy/inbox/1': about('kiln'),
  'cy/old.mbox': mbox([about('clay'), about('wool', { From: 'sam at pots.org (Sam)' })]),
  'cy/table.csv': 'id,text\n1,loom\n',
};

/** Files that have `settled` were written an hour ago, and only those can be passed over. */
function mailroom(settled: boolean) {
  const bench = workbench();
  const asked = vi.spyOn(Recorder.prototype, 'countIfUnchanged');
  onTestFinished(() => void vi.restoreAllMocks());
  const bring = async (files = {}, job = 'import', params: object = { inputs: [bench.path('mail')] }) => {
    for (const [name, content] of Object.entries<string>(files)) {
      mkdirSync(dirname(bench.path(`mail/${name}`)), { recursive: true });
      bench.write(`mail/${name}`, content);
    }
    asked.mockClear();
    vi.setSystemTime(Date.now() + (settled ? 3_600_000 : -3_600_000));
    const result = await bench.run(job, params).finally(() => vi.useRealTimers());
    const unopened = asked.mock.calls
      .filter((_, at) => asked.mock.results[at].value)
      .map(([path]) => path.slice(bench.path('mail/').length).replaceAll('\\', '/'));
    return { result, unopened };
  };
  return { ...bench, bring };
}

test('unchanged mail is not opened again, and the import ends as if it had been', async () => {
  const outcomes = [];
  for (const settled of [true, false]) {
    const { bring, call, path } = mailroom(settled);
    await bring(FIRST);
    const masked = about('glaze', { From: '@@m @end|ng |rom pot@@org (Sam)' });
    const second = await bring({ 'bo/inbox/2': masked, 'bo/inbox/3': about('clay') });
    expect(second.unopened).toEqual(settled ? ['bo/inbox/1', 'cy/inbox/1', 'cy/old.mbox'] : []);
    appendFileSync(path('mail/cy/old.mbox'), mbox([about('slip')]));
    const third = await bring();
    expect(third.unopened).toEqual(settled ? ['bo/inbox/1', 'bo/inbox/3', 'cy/inbox/1'] : []);
    // Only a file that was passed over shows the address.
    expect(await call('documents.find', { filter: { query: 'glaze from:sam@pots.org' } })).toHaveLength(1);
    const { found, kept, duplicates } = await call('ledger.summary');
    outcomes.push(
      [second, third].map(({ result }) => ({ ...result, notices: result.notices.length })),
      { found, kept, duplicates },
    );
  }
  expect(outcomes.slice(0, 2)).toEqual(outcomes.slice(2));
});

test('a file is opened after an edit that keeps its size and date, a removal, or a request to reread', async () => {
  const { bring, run, path } = mailroom(true);
  const file = path('mail/bo/inbox/1');
  await bring(FIRST);
  const { atime, mtime } = statSync(file);
  writeFileSync(file, readFileSync(file, 'utf8').replaceAll('kiln', 'oven'));
  utimesSync(file, atime, mtime);
  expect(await bring()).toMatchObject({ result: { kept: 1 }, unopened: ['cy/inbox/1', 'cy/old.mbox'] });

  await run('remove', { filter: { query: 'clay' } });
  const afterRemoval = await bring();
  expect(afterRemoval.result).toMatchObject({ kept: 0, excluded: 1 });
  expect(afterRemoval.unopened).not.toContain('cy/old.mbox');
  expect((await bring({}, 'reread', { source: path('mail') })).unopened).toEqual([]);
});
