import { expect, test } from 'vitest';
import { mailWith, pdfOf } from '../attached.ts';
import { workbench } from '../workbench.ts';
import { expectRefusal, skein, skeinJson } from './skein.ts';

test('search names the attachment that matched, and show prints it', async () => {
  const { add, file } = workbench();
  const files = { 'lease.pdf': pdfOf('A yearly rent'), 'cut.pdf': '%PDF-1.4\n1 0' };
  await add('mail.mbox', mailWith('Lease', 'See attached.', files));

  const [{ id, attachments }] = (
    await skeinJson('search', file, 'has:attachment', 'attachment-text:yearly rent')
  ).documents;
  expect(attachments).toEqual([{ name: 'lease.pdf', snippet: 'A yearly rent' }]);
  const [found, listed, text, unread] = await Promise.all([
    skein('search', file, 'rent'),
    skein('show', file, id),
    skein('show', file, id, '--attachment', 'lease.pdf'),
    skein('show', file, id, '--attachment', '2'),
  ]);
  expect(found.stdout).toContain('\n  In lease.pdf: A yearly rent\n');
  expect(listed.stdout).toMatch(
    /See attached\.[^]*1 +lease\.pdf +pdf +\d+ +read\n +2 +cut\.pdf +pdf +12 +failed +\w/,
  );
  expect(text.stdout).toBe('A yearly rent\n');
  expectRefusal(unread, 1, /“cut\.pdf” was not read \(failed\)/);
});
