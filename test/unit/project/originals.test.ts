import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readFileContent } from '../../../app/store/attachments/contents.ts';
import { readOriginal } from '../../../app/store/attachments/originals.ts';
import { Project } from '../../../app/store/project.ts';
import { attached, KILN_MAILBOX, KILN_MESSAGES, letter, noise, uuencode } from '../../mail-with-files.ts';
import { workbench } from '../../workbench.ts';
import { msgFile, pstFile } from '../corpus/mail/outlook-files.ts';

const PLAN = noise('plan', 20_000);
const SECRET = noise('secret', 20_000);
const forwarded = (text: string) => `Content-Type: message/rfc822\n\n${text}`;

function archive(original?: string) {
  const bench = workbench(original);
  const project = new Project(bench.file);
  onTestFinished(() => project.close());
  const idOf = (title: string) => project.value<number>('SELECT id FROM documents WHERE title = ?', title);
  return {
    ...bench,
    project,
    originalOf: (title: string) => readOriginal(project, idOf(title)),
    filesOf: (title: string) =>
      Object.fromEntries(
        project
          .rows('SELECT name, file FROM attachments WHERE document = ?', idOf(title))
          .map(({ name, file }) => [name, readFileContent(project, file)?.toString('base64')]),
      ),
    count: (table: string) => project.value<number>(`SELECT count(*) FROM ${table}`),
    storedBytes: () =>
      project.value<number>(
        'SELECT sum(length(compressed)) FROM (SELECT compressed FROM originals UNION ALL SELECT compressed FROM file_contents)',
      ),
    /** Noise is stored as it is, since it does not compress. */
    holds: (bytes: Buffer | string) =>
      [bench.file, `${bench.file}-wal`].some(
        (path) => existsSync(path) && readFileSync(path).includes(bytes.slice(0, 32)),
      ),
  };
}

function winmail(name: string, bytes: Buffer) {
  const attribute = (id: number, data: Buffer) => {
    const head = Buffer.alloc(9, 2);
    head.writeUInt32LE(id, 1);
    head.writeUInt32LE(data.length, 5);
    return Buffer.concat([head, data, Buffer.alloc(2)]);
  };
  return Buffer.concat([
    Buffer.from('789f3e220100', 'hex'),
    attribute(0x69002, Buffer.alloc(0)),
    attribute(0x18010, Buffer.from(`${name}\0`)),
    attribute(0x6800f, bytes),
  ]);
}

describe('what a project keeps', () => {
  test('each message comes back exactly, and a file is stored once however it travels', async () => {
    const { run, write, folder, originalOf, filesOf, storedBytes } = archive();
    const plan = attached('plan.bin', PLAN);
    const inner = letter('inner', [plan]);
    const outlook = (subject: string) => ({
      subject,
      attachments: [{ fileName: 'plan.bin', attachmentData: PLAN }],
    });
    const sources = {
      base64: letter('base64', [plan]),
      crlf: letter('crlf', [plan]).replaceAll('\n', '\r\n'),
      uuencoded: letter('uuencoded', [`\nbegin 644 plan.bin\n${uuencode(PLAN)}\n\`\nend\n`]),
      wrapped: letter('wrapped', [attached('winmail.dat', winmail('plan.bin', PLAN))]),
      outer: letter('outer', [attached('inner.eml', Buffer.from(inner))]),
      msg: msgFile(outlook('msg')),
    };
    for (const [title, content] of Object.entries(sources)) write(`${title}.mail`, content);
    const transportHeaders = 'Received: by example.org\nX-Mailer: Kiln\n';
    const items = [
      {
        subject: 'pst',
        transportHeaders,
        attachments: [{ fileName: 'a.bin', attachmentData: Buffer.from('a') }],
      },
      {
        subject: 'draft',
        attachments: [{ fileName: 'huge.bin', attachmentSize: 2 ** 30, attachmentData: Buffer.from('b') }],
      },
    ];
    write('store.pst', pstFile([{ name: 'Inbox', items }]));
    await run('import', { inputs: [folder] });

    for (const [title, content] of Object.entries({ ...sources, inner })) {
      expect(originalOf(title)?.bytes.equals(Buffer.from(content)), title).toBe(true);
      if (title !== 'outer') expect(filesOf(title), title).toEqual({ 'plan.bin': PLAN.toString('base64') });
    }
    expect(filesOf('outer')).toEqual({ 'inner.eml': btoa(inner) });
    expect(originalOf('msg')?.form).toBe('msg');
    expect(originalOf('pst')).toMatchObject({ form: 'headers', bytes: Buffer.from(transportHeaders) });
    expect(filesOf('pst')).toEqual({ 'a.bin': btoa('a') });
    expect([originalOf('draft'), filesOf('draft')]).toEqual([undefined, { 'huge.bin': undefined }]);
    expect(storedBytes()).toBeLessThan(1.25 * PLAN.length);
  });

  test('copies are kept once for each spelling, also when their file is imported again', async () => {
    const { add, count, originalOf } = archive();
    await add('a.eml', letter('kiln'));
    await add('b.eml', letter('kiln'));
    expect(count('originals')).toBe(1);
    await add('c.eml', letter('kiln', [], 'Status: RO\n'));
    await add('c.eml', letter('kiln', [], 'Status: RO\n'));
    expect([count('documents'), count('originals')]).toEqual([1, 2]);
    expect(originalOf('kiln')?.bytes.toString()).toBe(letter('kiln'));
  });

  test('bytes pass through the parsing threads', async () => {
    const { add, originalOf, filesOf } = archive();
    const files = [1, 2, 3, 4].map((seed) => noise(String(seed), 400_000));
    const letters = files.map((bytes, at) =>
      letter(`m${at}`, [forwarded(letter(`inner${at}`, [attached('a.bin', bytes)]))]),
    );
    await add('large.mbox', letters.map((text) => `From ada Mon Mar  4 10:00:00 2024\n${text}\n`).join(''));
    expect(originalOf('m3')?.bytes.toString() === letters[3]).toBe(true);
    expect(originalOf('m3')?.frame).toEqual({ separator: 'From ada Mon Mar  4 10:00:00 2024\n' });
    expect(originalOf('inner3')?.frame).toBeUndefined();
    expect(filesOf('inner3')['a.bin'] === files[3].toString('base64')).toBe(true);
  });

  test('a damaged original is refused', async () => {
    const { add, project, originalOf } = archive();
    await add('a.eml', letter('kiln'));
    await add('b.eml', letter('clay'));
    project.run('UPDATE originals SET compressed = (SELECT compressed FROM originals WHERE id = 2)');
    expect(() => originalOf('kiln')).toThrow('checksum');
  });

  test('a format 1 project gains them when its mail is imported again, and keeps its work', async () => {
    const { add, project, originalOf, filesOf, count } = archive(
      join(import.meta.dirname, '../../formats/format-1-attachments.skein'),
    );
    const work = () =>
      ['SELECT id, key FROM documents', 'SELECT * FROM document_labels', 'SELECT * FROM assignments'].map(
        (sql) => project.rows(sql),
      );
    const before = work();
    expect(before.map(({ length }) => length)).toEqual([4, 4, 4]);
    expect([originalOf('kiln'), filesOf('kiln')]).toEqual([undefined, { 'plan.bin': undefined }]);
    expect(await add('kiln.mbox', KILN_MAILBOX)).toMatchObject({ kept: 0, duplicates: 5, corrected: 0 });
    expect(work()).toEqual(before);
    expect(['kiln', 'glaze', 'forward'].map((title) => originalOf(title)?.bytes.toString())).toEqual(
      KILN_MESSAGES.slice(0, 3),
    );
    expect(filesOf('clay')).toEqual({ 'pit.bin': noise('pit', 900).toString('base64') });
    expect(filesOf('glaze')['recipe.txt']).toBe(btoa('feldspar'));
    expect(['sources', 'ledger', 'originals', 'files'].map(count)).toEqual([1, 5, 5, 4]);
  });
});

describe('what goes with a document', () => {
  const secret = letter('hidden', [
    attached('plan.bin', PLAN),
    attached('secret.bin', SECRET),
    attached('note.txt', Buffer.from('zanzibar is the place')),
  ]);

  test.each(['remove', 'takeOut', 'reread'])(
    '%s leaves none of its own bytes, and the files that others have',
    async (job) => {
      const { add, run, write, path, holds, count, originalOf } = archive();
      const other = letter('other', [attached('plan.bin', PLAN)]);
      await add('other.eml', other);
      await add('secret.eml', secret);
      expect([SECRET, 'zanzibar'].map(holds)).toEqual([true, true]);
      if (job === 'reread') write('secret.eml', other);
      await run(job, job === 'remove' ? { filter: { query: 'hidden' } } : { source: path('secret.eml') });
      expect([SECRET, 'zanzibar'].map(holds)).toEqual([false, false]);
      expect(['originals', 'files', 'file_contents', 'file_texts'].map(count)).toEqual([1, 1, 1, 0]);
      expect(originalOf('other')?.bytes.toString()).toBe(other);
    },
  );

  test('a removed message does not stay inside those that forwarded it, nor come back with them', async () => {
    const { add, run, holds, originalOf, filesOf, warnings } = archive();
    const outer = letter('outer', [
      attached('plan.bin', PLAN),
      forwarded(letter('middle', [forwarded(secret)])),
    ]);
    await add('outer.eml', outer);
    await run('remove', { filter: { query: 'subject:hidden' } });
    expect(warnings).toContainEqual(expect.stringContaining('attached to 2 other messages'));
    for (const name of [undefined, 'outer.eml', 'copy.eml']) {
      if (name) await add(name, outer);
      expect(holds(SECRET), name).toBe(false);
      expect(originalOf('middle')?.form).toBe('headers');
      expect(originalOf('outer')?.bytes.toString()).toBe(outer.slice(0, outer.indexOf('\n\n') + 1));
      expect(filesOf('outer')['plan.bin']).toBe(PLAN.toString('base64'));
    }
  });
});
