import { copyFileSync, mkdirSync, readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { EXPORTS } from '../../../app/protocol/exporting.ts';
import { mboxEntry, officeMail } from '../../office.ts';
import { clusteredOffice, workbench } from '../../workbench.ts';

test('exports are passed over in a folder, and only documents and mail are read when named', async () => {
  const { run, call, path, write } = await clusteredOffice(
    mboxEntry(
      {
        From: 'ada@example.org',
        Date: '1 Jan 2002 10:00 +0000',
        'X-Origin': 'Ada',
        Subject: 'Terms',
        'Content-Disposition': 'attachment; filename=a.txt',
      },
      'Terms',
    ),
  );
  await call('edit.addFinding', { document: 61, passage: 'Terms' });
  mkdirSync(path('case/out'), { recursive: true });
  write('case/office.mbox', officeMail(60));
  for (const [what, { formats }] of Object.entries(EXPORTS)) {
    // A load file is written to be imported, and the others are empty here or like anyone's.
    if (/load-file|predictions|links|conflicts|matrix/.test(what)) continue;
    for (const format of formats.filter((name) => !/pdf|png|(owners|landscape) json/.test(`${what} ${name}`)))
      await run('export', { what, out: path(`case/out/${what}.${format}`) });
  }
  await run('suggest', { draft: { text: 'apple pear' }, out: path('case/out/list.csv') });
  for (const name of ['a.skein', 'a.skein.format-1.backup', 'renamed'])
    copyFileSync('test/formats/format-1.skein', path(`case/out/${name}`));
  write('case/out/a.skein-lock', '');
  write('case/out/.mail.mbox.part', officeMail(3, { first: 60 }));

  const whole = workbench();
  const result = await whole.run('import', { inputs: [path('case')] });
  expect(result).toMatchObject({ found: 60, kept: 60, notices: [] });
  expect(result.skippedFiles.filter(({ reason }) => !reason.includes('Skein'))).toEqual([]);
  // The zip of mail has a line for each of its 61 members, and PLANC’s folder has none of its own.
  expect(await whole.call('ledger.skipped')).toHaveLength(
    readdirSync(path('case/out'), { recursive: true }).length - 1 + 60,
  );
  expect((await whole.call('ledger.records')).map(({ custodian }) => custodian)).not.toContain('out');
  expect(await whole.run('previewTables', { inputs: [path('case')] })).toEqual([]);

  for (const name of ['documents.csv', 'documents.json', 'tables.xlsx', 'mail.mbox', 'mail.zip']) {
    const inputs = [path(`case/out/${name}`), path('case/out/clusters.csv')];
    expect(await workbench().run('import', { inputs }), name).toMatchObject({ found: 61, kept: 61 });
  }
  await expect(workbench().run('import', { inputs: [path('case/out')] })).rejects.toThrow(
    'name the file itself',
  );
});

test('a table of the analyst’s own with some of the same columns is read', async () => {
  const { run, write, path } = workbench();
  mkdirSync(path('in'));
  write(
    'in/clusters.csv',
    'id,source,date,from,title,text\n1,post,2001-01-01,ada@example.org,Pears,Ripe pears\n',
  );
  expect(await run('import', { inputs: [path('in')] })).toMatchObject({ kept: 1 });
});
