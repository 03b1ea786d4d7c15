import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Document, Packer, Paragraph } from 'docx';
import { drawPdfPage } from '../../app/corpus/attachments/pages/pdf.ts';
import { mailWith, pdfOf } from '../attached.ts';
import { officeMail } from '../office.ts';
import { packed } from '../unit/corpus/sources/archive-files.ts';

/** Runs an installed `skein` in the folder of the check, and returns what it printed. */
export type Command = (...args: string[]) => string;

/** A message whose only mention of a heron is in a picture. */
export async function scannedMail() {
  const page = { type: 'pdf', bytes: pdfOf('The heron waits beside the quiet marsh'), page: 0 } as const;
  return mailWith('Scan', 'From the copier.', { 'scan.png': (await drawPdfPage(page, 1000)).png });
}

async function writeMail(file: string) {
  const memo = new Document({ sections: [{ children: [new Paragraph('The walrus signed')] }] });
  const files = {
    'lease.pdf': pdfOf('A yearly rent for the lighthouse'),
    'memo.docx': await Packer.toBuffer(memo),
    'old.7z': await packed('old.7z', { 'inventory.txt': 'One marimba, barely used' }),
  };
  const mail = officeMail(60) + mailWith('Papers', 'See attached.', files) + (await scannedMail());
  writeFileSync(file, await packed('mail.7z', { 'mail.mbox': mail }));
}

/** From an archive of mail to a report, through every reader that loads WebAssembly or data of its own. */
export async function checkMainJob(skein: Command, folder: string) {
  const json = (...args: string[]) => JSON.parse(skein(...args, '--json'));
  await writeMail(path.join(folder, 'mail.7z'));
  const { kept, clusters } = json(...'analyze mail.7z --k 3 --project job.skein --out job.html'.split(' '));
  assert.deepEqual([kept, clusters.length], [62, 3]);
  assert.match(readFileSync(path.join(folder, 'job.html'), 'utf8'), /harvest|blossom|cider/);

  assert.partialDeepStrictEqual(json('ocr', 'job.skein'), { files: 1, failed: 0, pages: 1 });
  const { documents } = json('search', 'job.skein', 'lighthouse OR walrus OR marimba OR heron');
  assert.deepEqual(documents.flatMap(({ attachments }) => attachments.map(({ name }) => name)).sort(), [
    'lease.pdf',
    'memo.docx',
    'old.7z/inventory.txt',
    'scan.png',
  ]);
}
