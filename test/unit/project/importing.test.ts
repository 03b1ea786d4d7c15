import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mboxEntry, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

test('importing the same thing again adds nothing', async () => {
  const { add, call } = workbench();
  expect(await add('a.mbox', officeMail(9))).toMatchObject({ found: 9, kept: 9 });
  const ledger = await call('ledger.summary');
  expect(await add('a.mbox', officeMail(9))).toMatchObject({ found: 9, kept: 0, duplicates: 9 });
  expect(await call('ledger.summary')).toEqual(ledger);
});

test('a message in two mailboxes is one document that remembers both', async () => {
  const { run, call, path, write } = workbench();
  for (const custodian of ['halvorsen-i', 'okonkwo-t']) {
    mkdirSync(path(`mail/${custodian}/inbox`), { recursive: true });
    write(`mail/${custodian}/inbox/1`, officeMail(1).replace(/^From .*\n/, ''));
  }
  expect(await run('import', { inputs: [path('mail')] })).toMatchObject({ found: 2, kept: 1, duplicates: 1 });
  const { origins } = await call('documents.get', { id: 1 });
  expect(origins.map(({ custodian }) => custodian)).toEqual(['halvorsen-i', 'okonkwo-t']);
  expect(await call('documents.find', { filter: { custodian: 'okonkwo-t' } })).toHaveLength(1);
});

const offer = (headers: string, ending = '') =>
  `From: ada@x.org\nTo: bo@x.org\n${headers}Subject: Offer\nSent: 4 Mar 2024 10:00 +0000\nMessage-ID: <1@x.org>\n\n${'We offer clay. '.repeat(30)}${ending}\n`;

test("the sender's copy adds its Bcc to the message, in whichever order they come", async () => {
  const { add, call, person } = workbench();
  await add('received.eml', offer(''));
  expect(await add('sent.eml', offer('Bcc: cyrus@x.org\n'))).toMatchObject({ duplicates: 1, notices: [] });
  for (const filter of [
    { people: [(await person('cyrus')).id] },
    { query: 'cyrus clay bo' },
    { since: Date.UTC(2024, 2, 4) },
  ])
    expect(await call('documents.find', { filter })).toHaveLength(1);
});

test('a message that says something else is kept, and a row that does is warned of', async () => {
  const { add, warnings } = workbench();
  await add('first.eml', offer('', 'Price: 100'));
  await add('list.eml', offer('', 'Price: 100\n--\nThe potters’ list'));
  await add('a.csv', 'id,text\n1,clay\n');
  expect(warnings).toEqual([]);
  expect(await add('altered.eml', offer('', 'Price: 999'))).toMatchObject({ kept: 1 });
  await add('b.csv', 'id,text\n1,wool\n');
  expect(warnings).toEqual([expect.stringMatching(/b.csv.*another text/)]);
});

test('the ledger adds up for any mixture of rows', async () => {
  const row = fc.record({
    id: fc.constantFrom('a', 'b', 'c', 'd', 'e'),
    text: fc.constantFrom('', 'apple', 'pear'),
  });
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.array(row, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 3 }),
      async (files) => {
        const { add, call } = workbench();
        for (const [at, rows] of files.entries()) {
          await add(
            `${at}.csv`,
            `id,title,text\n${rows.map(({ id, text }) => `${id},Title,${text}\n`).join('')}`,
          );
        }
        const found = files.flat().length;
        const kept = new Set(files.flat().map(({ id }) => id)).size;
        const ledger = await call('ledger.summary');
        expect(ledger).toMatchObject({ found, kept, duplicates: found - kept, excluded: 0, failed: 0 });
        expect(ledger.inputs.map((input) => input.found)).toEqual(files.map(({ length }) => length));
        expect((await call('project.overview')).documents).toBe(kept);
      },
    ),
    { seed: 1, numRuns: 15 },
  );
});

test('a later record supplies the text that the first lacked, and never replaces one', async () => {
  const { add, call, keys } = workbench();
  await add('first.csv', 'id,title,text\na,One,\nb,Two,apple\n');
  await add('second.csv', 'id,title,text\na,One,quince\nb,Two,medlar\n');
  expect([await keys({ query: 'quince' }), await keys({ query: 'medlar' })]).toEqual([['a'], []]);
  const [, { reason }] = await call('ledger.records', { outcome: 'duplicate' });
  expect(reason).toMatch(/another text/);
});

test('links that lead outside are counted, and join once their end arrives', async () => {
  const { run, add, write } = workbench();
  const inputs = [write('documents.csv', 'id,text\na,apple\nb,pear\n')];
  const links = [write('links.csv', 'source,target\na,b\na,c\n')];
  expect(await run('import', { inputs, links })).toMatchObject({ found: 2, links: 1, outsideLinks: 1 });
  expect(await add('more.csv', 'id,text\nc,quince\n')).toMatchObject({ links: 2, outsideLinks: 0 });
});

test('labels and series find their documents', async () => {
  const { run, call, write, keys, warnings } = workbench();
  await run('import', {
    inputs: [write('documents.csv', 'id,text\na,apple\nb,pear\n')],
    labels: [write('labels.csv', 'id,label\nb,ripe\nz,lost\n')],
    series: [write('series.csv', 'id,step,value\na,0,1\na,1,2\nc,0,5\nc,1,6\n')],
  });
  await run('import', { series: [write('later.csv', 'id,step,value\na,1,2\na,2,4\n')] });
  expect(await keys({ label: 'ripe' })).toEqual(['b']);
  expect(warnings.join()).toMatch(/not in the project.*“z”/);
  expect((await call('documents.get', { id: 1 })).series).toEqual({ steps: [0, 1, 2], values: [1, 2, 4] });
  expect(await call('project.overview')).toMatchObject({ documents: 3, series: 2 });
});

test('what is removed leaves the file and its index, and stays out at the next import', async () => {
  const secret = (day: number) =>
    mboxEntry(
      {
        From: 'Quillon Zarathek <quillon@example.org>',
        To: 'noor.whitlock@example.org',
        Subject: 'xylophagous',
        Date: `${day} Jan 2002 10:00 +0000`,
      },
      `xylophagous cargo ${day}`,
    );
  const { run, call, folder, path, keys } = await clusteredOffice([1, 2, 3].map(secret).join(''));
  await run('layout', { run: 1 });
  await call('edit.label', { documents: [1], label: 'kept' });
  const stored = () =>
    readdirSync(folder)
      .filter((name) => name.includes('.skein'))
      .map((name) => readFileSync(path(name), 'latin1'))
      .join('');
  expect(stored()).toMatch(/xylophag/);

  expect(await run('remove', { filter: { query: 'xylophagous' } })).toEqual({ removed: 3 });
  expect(/xylophag|quillon|zarathek/i.test(stored())).toBe(false);
  expect(await keys({ label: 'kept' })).toHaveLength(1);
  expect(await run('import', { inputs: [path('office.mbox')] })).toMatchObject({ kept: 0, excluded: 3 });
  expect(await call('ledger.summary')).toMatchObject({ found: 63, kept: 60, excluded: 3 });
});

test('two values for one step, or two labels for one id, are warned of, and the first stands', async () => {
  const { add, keys, warnings } = workbench();
  await add('first.csv', 'id,step,value\na,0,1\n');
  await add('second.csv', 'id,step,value\na,0,9\n');
  await add('labels.csv', 'id,label\na,low\na,high\n');
  expect(warnings).toEqual([
    expect.stringContaining('another text or value'),
    expect.stringContaining('1 label conflict'),
  ]);
  expect(await keys({ label: 'low' })).toEqual(['a']);
});
