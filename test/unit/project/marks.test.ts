import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeImport } from '../../../app/cli/commands/import.ts';
import { workbench } from '../../workbench.ts';
import { mbox, message } from '../corpus/mail/fixtures.ts';

test('a mark is on its document, counted, and exported', async () => {
  const { add, call, run, path } = workbench();
  const result = await add('box.mbox', mbox([message(), message({ Subject: 'Late', Date: undefined })]));
  expect(describeImport(result)).toContain('1 document marked “date from the mbox separator”');
  expect((await call('ledger.summary')).marks).toEqual([{ mark: 'date-from-separator', documents: 1 }]);
  expect((await call('documents.get', { id: 2 })).marks).toEqual(['date-from-separator']);
  await run('export', { what: 'documents', out: path('out.json'), filter: { mark: 'date-from-separator' } });
  expect(JSON.parse(readFileSync(path('out.json'), 'utf8'))).toMatchObject([
    { title: 'Late', marks: 'date from the mbox separator' },
  ]);
});

test('someone in both To and Cc is found by either, and written to once', async () => {
  const { add, run, path } = workbench();
  await add('box.mbox', mbox([message({ Cc: 'Bo <bo@example.org>' })]));
  const filter = { query: 'to:bo@example.org cc:bo@example.org' };
  await run('export', { what: 'correspondents', out: path('out.json'), filter });
  expect(JSON.parse(readFileSync(path('out.json'), 'utf8'))).toMatchObject([{ messages: 1 }]);
});
