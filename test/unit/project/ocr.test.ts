import { decode, encode } from 'fast-png';
import { expect, it, onTestFinished } from 'vitest';
import { drawPdfPage } from '../../../app/corpus/attachments/pages/pdf.ts';
import { loadFile } from '../../../app/project/attachments/content.ts';
import { withRecognisedPages } from '../../../app/project/ocr/merge.ts';
import { saveRecognisedPage } from '../../../app/store/ocr/scans.ts';
import { Project } from '../../../app/store/project.ts';
import { mailWith, pdfOf, zipOf } from '../../attached.ts';
import { workbench } from '../../workbench.ts';

async function scanOf(text: string, { upsideDown = false } = {}) {
  const { png } = await drawPdfPage({ type: 'pdf', bytes: pdfOf(text), page: 0 }, 1000);
  const picture = decode(png);
  if (upsideDown) new Uint32Array(picture.data.slice().buffer).reverse().forEach(setPixel(picture.data));
  return encode(picture);
}

const setPixel = (data) => (pixel: number, at: number) => data.fill(pixel & 0xff, 4 * at, 4 * at + 3);

it('reads scans inside archives and upside down, and repeats no page after a stop', async () => {
  const { add, run, call, file } = workbench();
  const turned = await scanOf('The heron waits beside the quiet marsh', { upsideDown: true });
  const packed = await zipOf({ 'inner.zip': await zipOf({ 'turned.png': turned }) });
  await add(
    'mail.mbox',
    mailWith('First', 'See attached.', { 'done.png': await scanOf('Not read a second time') }) +
      mailWith('Second', 'Also attached.', { 'outer.zip': packed }),
  );
  const project = new Project(file);
  onTestFinished(() => project.close());
  const fileOf = (name: string) =>
    project.value<number>('SELECT file FROM attachments WHERE name = ?', name)!;
  const member = fileOf('outer.zip/inner.zip/turned.png');
  const count = async (query: string) => (await call('documents.find', { filter: { query } })).length;
  expect(Buffer.from(await loadFile(project, member)).equals(turned)).toBe(true);
  expect(await call('ocr.waiting')).toEqual({ files: 2, pages: 2 });

  saveRecognisedPage(project, fileOf('done.png'), { page: 0, text: 'kingfisher', confidence: 90, fault: '' });
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === 'Reading scanned pages' && stop.abort();
  await expect(run('ocr', {}, { signal: stop.signal, onProgress })).rejects.toMatchObject({
    code: 'cancelled',
  });
  await run('prepare');
  expect([await count('kingfisher'), await count('heron')]).toEqual([1, 0]);

  expect(await run('ocr')).toEqual({ files: 1, failed: 0, pages: 1 });
  expect([await count('"quiet marsh"'), await count('"second time"')]).toEqual([1, 0]);
  expect(project.row('SELECT outcome, reason FROM files WHERE id = ?', member)).toEqual({
    outcome: 'read',
    reason: 'OCR read 1 page.',
  });
  expect(await run('ocr')).toEqual({ files: 0, failed: 0, pages: 0 });
});

it('puts each page in its place, and owns up to one that failed', () => {
  const before = { type: 'pdf', outcome: 'needs-ocr', reason: '', text: 'typed\fB-17\f\f' } as const;
  const pages = [
    { page: 1, text: 'scanned', confidence: 40, fault: '' },
    { page: 2, text: '', confidence: 0, fault: 'It is damaged.' },
  ];
  expect(withRecognisedPages(before, pages)).toEqual({
    type: 'pdf',
    outcome: 'failed',
    reason: 'OCR read 1 page. It is unsure of 1 page. OCR failed on 1 page. Page 3: It is damaged.',
    text: 'typed\fscanned\nB-17\f\f',
  });
});
