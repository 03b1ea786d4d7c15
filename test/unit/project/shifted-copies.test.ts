import { mkdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { MIGRATIONS } from '../../../app/store/migrations.ts';
import { officeMail } from '../../office.ts';
import { workbench } from '../../workbench.ts';

const HOUR = 3_600_000;
const [ODD, ROUND] = [Date.UTC(2024, 2, 4, 6, 17, 23), Date.UTC(2024, 2, 4, 6, 0, 1)];

/** A message in someone's mailbox, so many hours after `at`. Each has an id of its own unless one is given. */
const found = (
  custodian: string,
  hours: number,
  { at = ODD, id = '', headers = '', text = 'Kiln fired.', folder = 'inbox', title = 'Kiln' } = {},
) => ({
  name: `${custodian}/${folder}/${hours}-${at}-${text.length}`,
  content: `From: ada@x.org\nTo: potters@x.org\nSubject: ${title}\nDate: ${new Date(at + hours * HOUR).toUTCString()}\nMessage-ID: <${id || custodian + hours + text.length}@x.org>\n${headers}\n${text}\n`,
});

function mailroom(original?: string) {
  const bench = workbench(original);
  let batches = 0;
  const bring = (...messages) => {
    batches++;
    for (const { name, content } of messages) {
      mkdirSync(dirname(bench.path(`mail/${batches}/${name}`)), { recursive: true });
      bench.write(`mail/${batches}/${name}`, content.replace('\n', `\nX-Origin: ${name.split('/')[0]}\n`));
    }
    return bench.run('import', { inputs: [bench.path(`mail/${batches}`)] });
  };
  /** Each document's hour and mailboxes. */
  const held = async () => {
    const ids = await bench.call('documents.find', { filter: { query: 'kiln' } });
    const documents = await Promise.all(Array.from(ids, (id) => bench.call('documents.get', { id })));
    return documents
      .map(
        ({ date, origins }) =>
          `${Math.round((date - ODD) / HOUR) + 0} ${[...new Set(origins.map(({ custodian }) => custodian))].sort()}`,
      )
      .sort();
  };
  return { ...bench, bring, held };
}

/** Kept only to the minute, in two exports of one person's mail. */
const exportedTwice = (minute: number, folder = 'outlook') => {
  const message = { at: Date.UTC(2024, 2, 4, 6, minute), title: `Kiln ${minute}` };
  return [found('bo', 0, message), found('bo', 10, { ...message, folder })];
};
const timed = { at: ROUND, text: 'Kiln is hot.' };

test.each<[string, ReturnType<typeof found>[], string[]]>([
  ['copies in three zones', [found('bo', 0), found('cy', 4), found('di', 3)], ['0 bo,cy,di']],
  ['one id in one mailbox', [found('bo', 0, { id: 'a' }), found('bo', 5, { id: 'a' })], ['0 bo']],
  ['a re-send to one mailbox', [found('bo', 0), found('bo', 2)], ['0 bo', '2 bo']],
  [
    'a re-send that one mailbox kept twice',
    [found('bo', 0), found('cy', 1), found('bo', 1)],
    ['0 bo', '1 bo,cy'],
  ],
  ['an hourly robot', [found('bo', 0), found('cy', 1), found('bo', 2)], ['0 bo', '1 cy', '2 bo']],
  [
    'a robot with one id',
    [0, 1, 2].map((hours) => found('bo', hours, { id: 'a' })),
    ['0 bo', '1 bo', '2 bo'],
  ],
  ['a daily robot', [found('bo', 0), found('cy', 24)], ['0 bo', '24 cy']],
  ['a timer', [found('bo', 0, timed), found('cy', 1, timed)], ['0 bo', '1 cy']],
  [
    'mail that says it is automatic',
    [found('bo', 0), found('cy', 1, { headers: 'Auto-Submitted: auto-generated\n' })],
    ['0 bo', '1 cy'],
  ],
  [
    "a timer's mail in a mailbox that is known to be shifted",
    [found('bo', 0, timed), found('cy', 4, timed), found('bo', 0), found('cy', 4)],
    ['0 bo,cy', '0 bo,cy'],
  ],
  [
    'a re-send that was filed elsewhere',
    [found('bo', 0), found('bo', 2, { folder: 'trash' })],
    ['0 bo', '2 bo'],
  ],
  ['one message that agrees to the minute', exportedTwice(7), ['0 bo', '10 bo']],
  [
    'three that show the same shift',
    [7, 8, 9].flatMap((minute) => exportedTwice(minute)),
    ['0 bo', '0 bo', '0 bo'],
  ],
  [
    'a re-send in a shifted mailbox',
    [...[7, 8, 9].flatMap((minute) => exportedTwice(minute)), ...exportedTwice(11, 'inbox')],
    ['0 bo', '0 bo', '0 bo', '0 bo', '10 bo'],
  ],
  ['a second off', [found('bo', 0), found('cy', 4, { at: ODD + 1000 })], ['0 bo', '4 cy']],
  ['another text', [found('bo', 0), found('cy', 4, { text: 'Kiln cooled.' })], ['0 bo', '4 cy']],
])('%s: the same documents in one import or many, in either order', async (_, messages, expected) => {
  const singly = messages.map((message) => [message]);
  for (const imports of [[messages], singly, singly.toReversed()]) {
    const { bring, held, call } = mailroom();
    const results = [];
    for (const batch of imports) results.push(await bring(...batch));
    const counts = {
      found: messages.length,
      kept: expected.length,
      duplicates: messages.length - expected.length,
    };
    if (imports.length === 1) expect(results[0]).toMatchObject(counts);
    expect(await held()).toEqual(expected);
    expect(await call('ledger.summary')).toMatchObject(counts);
    expect(await bring(...messages)).toMatchObject({ kept: 0, duplicates: messages.length });
    expect(await held()).toEqual(expected);
  }
});

test('the ledger says why, and the copy adds its Bcc to a document that keeps its id and label', async () => {
  const { bring, call, keys } = mailroom();
  await bring(found('cy', 4));
  await call('edit.label', { documents: [1], label: 'hot' });
  const before = await keys({ label: 'hot' });
  expect(await bring(found('bo', 0, { headers: 'Bcc: cyrus@x.org\n' }))).toMatchObject({
    kept: 0,
    duplicates: 1,
  });
  expect(await keys({ label: 'hot', query: 'cyrus' })).toEqual(before);
  expect(await call('ledger.records', { outcome: 'duplicate' })).toMatchObject([
    { reason: expect.stringMatching(/exactly 4 hours earlier.*no folder holds both/) },
  ]);
});

test('a document’s first source is the copy whose Message-ID it has, though that was read later', async () => {
  const { bring, run, path } = mailroom();
  await bring(found('bo', 4), found('cy', 0, { id: 'earliest' }));
  await run('export', { what: 'documents', out: path('documents.json') });
  const [{ message_id, source, copies }] = JSON.parse(readFileSync(path('documents.json'), 'utf8'));
  expect([message_id, copies]).toEqual(['earliest@x.org', 2]);
  expect(readFileSync(source, 'utf8')).toContain(message_id);
});

test("a removed message's shifted copies stay out, and its re-send comes in", async () => {
  const { bring, run, held, call } = mailroom();
  await bring(found('bo', 0), found('cy', 4), found('bo', 0, { text: 'Kiln cooled.' }));
  await run('remove', { filter: { query: 'fired' } });
  expect(await bring(found('cy', 4), found('di', 3), found('bo', 2))).toMatchObject({ kept: 1, excluded: 2 });
  expect(await held()).toEqual(['0 bo', '2 bo']);
  expect((await call('ledger.records', { outcome: 'excluded' })).at(-1).reason).toMatch(/removed.*shifted/);
});

test('what was removed in format 1 keeps its shifted copy out', async () => {
  const first = mailroom();
  await first.bring(found('bo', 0));
  const old = new Database(first.path('old.skein'));
  old.pragma('page_size = 8192');
  old.exec(MIGRATIONS[0]);
  old.exec(`PRAGMA application_id = 0x536b6e31; PRAGMA user_version = 1`);
  old.prepare('ATTACH ? AS new').run(first.file);
  old.exec(`INSERT INTO fingerprints SELECT digest, 99 FROM new.fingerprints`).close();
  const { bring } = mailroom(first.path('old.skein'));
  expect(await bring(found('cy', 4), found('cy', 4, { text: 'Kiln cooled.' }))).toMatchObject({
    kept: 1,
    excluded: 1,
  });
});

test('a format 1 project takes no shifted copy of its mail, and keeps its work', async () => {
  const { add, call, keys } = mailroom(join(import.meta.dirname, '../../formats/format-1.skein'));
  const shifted = officeMail(60).replace(/^(Date: .*) (?:GMT|\+0000)$/gm, '$1 -0400');
  expect(shifted).not.toBe(officeMail(60));
  expect(await add('late.mbox', shifted)).toMatchObject({ kept: 0, duplicates: 60 });
  expect(await keys({ label: 'harbour' })).toHaveLength(12);
  expect((await call('map.scene', { run: 1 })).documents.ids).toHaveLength(63);
});

test('two documents that both carry work stay two, until their files are imported again', async () => {
  const { bring, call, held, run, path, keys } = mailroom();
  await bring(found('bo', 0, timed), found('cy', 4, timed));
  await call('edit.label', { documents: [1, 2], label: 'hot' });
  await bring(found('bo', 0), found('cy', 4));
  expect(await held()).toEqual(['0 bo', '0 bo,cy', '4 cy']);
  await call('edit.label', { documents: [2], label: 'cold' });
  await run('import', { inputs: [path('mail/1')] });
  expect(await held()).toEqual(['0 bo,cy', '0 bo,cy']);
  expect(await keys({ label: 'hot' })).toHaveLength(1);
  expect(await call('ledger.summary')).toMatchObject({ found: 4, kept: 2, duplicates: 2 });
  expect(await call('ledger.labelConflicts')).toMatchObject([{ label: 'cold', other: 'hot' }]);
});

test('shifted copies keep their tags and notes, also those that Redo brings back after an import', async () => {
  const { bring, call, run, path, keys } = mailroom();
  await bring(found('bo', 0, timed), found('cy', 4, timed));
  for (const document of [1, 2]) {
    await call('edit.tag', { filter: { documents: [document] }, add: [`tag ${document}`] });
    await call('edit.typeNote', { document, note: `Note ${document}` });
  }
  while (await call('history.undo'));
  await bring(found('bo', 0), found('cy', 4));
  while (await call('history.redo'));
  expect(await keys({ noted: true })).toHaveLength(2);

  await run('import', { inputs: [path('mail/1')] });
  const ids = await call('documents.find', { filter: { noted: true } });
  expect(await call('documents.rows', { ids })).toMatchObject([{ tags: ['tag 1', 'tag 2'] }]);
  expect(await call('notes.get', { document: ids[0] })).toBe('Note 1\n\nNote 2');
});

test('a rule and an analysis that held a copy hold the document that it joins', async () => {
  const { bring, call, run, path, keys } = mailroom();
  await bring(found('bo', 0, timed), found('cy', 4, timed));
  const filter = { documents: [2] };
  const { id: analysis } = await call('analyses.create', { name: 'Part', filter });
  await call('edit.setAside', { filter, reason: 'Private' });
  await bring(found('bo', 0), found('cy', 4));
  await run('import', { inputs: [path('mail/1')] });
  expect(await keys({ query: 'hot' })).toEqual([]);
  expect(await keys({ query: 'hot', withSetAside: true })).toHaveLength(1);
  expect(await keys({ analysis, withSetAside: true })).toHaveLength(1);
});
