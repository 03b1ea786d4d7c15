import { mkdirSync, readFileSync, renameSync } from 'node:fs';
import PostalMime from 'postal-mime';
import { expect, test } from 'vitest';
import { safeFileName } from '../../../../app/paths/file-name.ts';
import { composeMessage } from '../../../../app/export/mail/mime.ts';
import { readZip } from '../../../read-zip.ts';
import { workbench } from '../../../workbench.ts';

const mail = (subject: string, rest: string) =>
  `Date: Mon, 4 Mar 2024 10:00:00 +0100\nFrom: ada@example.org\nTo: bo@example.org\nSubject: ${subject}\n${rest}`;
const carrying = (subject: string, ...parts: string[]) =>
  mail(
    subject,
    `Content-Type: multipart/mixed; boundary=${subject}\n\n${[`\nAbout ${subject}.\n`, ...parts].map((part) => `--${subject}\n${part}\n`).join('')}--${subject}--\n`,
  );
const attached = (message: string) => `Content-Type: message/rfc822\n\n${message}`;
const file = (name: string, bytes: string | Buffer) =>
  `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename="${name}"\nContent-Transfer-Encoding: base64\n\n${Buffer.from(bytes).toString('base64')}`;

async function projectOf(...messages: (string | Buffer)[]) {
  const bench = workbench();
  await bench.run('import', { inputs: messages.map((bytes, at) => bench.write(`${at}.eml`, bytes)) });
  const exported = async (name: string, options = {}, what = 'mail') =>
    (await bench.run('export', { what, out: bench.path(name), ...options })).out;
  return { ...bench, exported };
}

test('mail comes back byte for byte, and an import of it finds only copies', async () => {
  const sent = [
    mail('../../CON', 'Content-Type: text/plain; charset=iso-8859-1\n\ncaf\xe9\n\nFrom here\n>From there\n'),
    mail('Windows', '\nline\n').replaceAll('\n', '\r\n'),
    carrying('Files', file('a.txt', 'some terms')),
  ].map((text) => Buffer.from(text, 'latin1'));
  const { exported, run, path, warnings } = await projectOf(...sent);
  const [zip, mbox] = [await exported('out.zip'), await exported('out.mbox')];
  expect(warnings).toEqual([]);
  expect(await readZip(zip)).toEqual([
    ['skein-000001 _.._CON.eml', sent[0]],
    ['skein-000002 Windows.eml', sent[1]],
    ['skein-000003 Files.eml', sent[2]],
  ]);
  const entries = readFileSync(mbox, 'latin1')
    .split(/^From .*\n/m)
    .slice(1);
  expect(
    entries.map((entry) => Buffer.from(entry.slice(0, -1).replace(/^>(>*From )/gm, '$1'), 'latin1')),
  ).toEqual(sent);

  mkdirSync(path('folder'));
  const moved = ['out.zip', 'out.mbox'].map((name) => path(`folder/${name}`));
  [zip, mbox].forEach((from, at) => renameSync(from, moved[at]));
  await expect(run('import', { inputs: [path('folder')] })).rejects.toThrow(/mail that Skein exported/);
  expect(await run('import', { inputs: moved })).toMatchObject({ found: 6, duplicates: 6 });
  await expect(exported('none.zip', { filter: { query: 'absent' } })).rejects.toThrow(/no mail/);
  await expect(exported('hidden.zip', { pseudonyms: true })).rejects.toThrow(/can use pseudonyms/);
});

test('a message that is set aside or removed does not leave inside another', async () => {
  const secret = mail('Privileged', '\nZqsecret advice\n');
  const outer = carrying(
    'Outer',
    attached(carrying('Middle', attached(secret))),
    attached(mail('Harmless', '\nLunch at noon\n')),
    file('terms.txt', 'the terms'),
  );
  const { exported, call, run, warnings } = await projectOf(outer);
  const filter = { query: 'subject:Outer' };
  async function expectWithheld(name: string, reason: RegExp) {
    warnings.length = 0;
    const out = await exported(name, { filter });
    const text = readFileSync(out, 'utf8');
    expect(text).not.toMatch(/Zqsecret|Privileged/);
    for (const kept of ['About Middle', 'Lunch at noon', btoa('the terms')]) expect(text).toContain(kept);
    expect(warnings).toEqual([expect.stringMatching(reason)]);
    expect(await run('import', { inputs: [out] })).toMatchObject({ found: 3, duplicates: 3 });
  }

  const privileged = { query: 'subject:Privileged' };
  await call('edit.setAside', { filter: privileged, reason: 'Privilege' });
  const whole = await exported('whole.zip', { filter: { ...filter, withSetAside: true } });
  expect((await readZip(whole))[0][1].toString()).toBe(outer);
  await expectWithheld('aside.mbox', /without an attached message that is set aside: 1 message/);
  await run('remove', { filter: { ...privileged, withSetAside: true } });
  await expectWithheld('removed.mbox', /without an attached message that was removed: 1 message/);
  expect(await run('import', { inputs: [whole] })).toMatchObject({ kept: 0, excluded: 1 });
});

test('mail of format 1 is written anew, and the export says how to get the originals', async () => {
  const { run, path, warnings } = workbench('test/formats/format-1.skein');
  const { out } = await run('export', { what: 'mail', out: path('old.zip') });
  expect(warnings.join()).toMatch(/no original of \d+ messages.*Importing their sources again/);
  expect(await run('import', { inputs: [out] })).toMatchObject({ kept: 0, failed: 0 });
});

test('a message that is written anew has its files, their names and the headers that it travelled with', async () => {
  const bytes = Buffer.from(Array.from({ length: 300 }, (_, at) => at % 256));
  const names = [`${'Überlänge "x"; '.repeat(9)}.pdf`, 'a\r\nBcc: x@example.org', 'image001.png'];
  const read = await PostalMime.parse(
    composeMessage({
      ...{
        id: 'x',
        title: 'Title',
        text: 'Text\n',
        html: '<img src="cid:image001.png@01D">',
        date: null,
        parties: [],
      },
      parts: names.map((name) => ({ name, bytes, isMessage: false })),
      transportHeaders: Buffer.from(
        'Received: by a\r\n\tfor b\r\nSubject: Old\r\nContent-Type: text/x\r\n\r\nPart: 1',
      ),
    }),
  );
  expect(read.headers.map(({ key }) => key)).toEqual([
    'subject',
    'x-skein-id',
    'mime-version',
    'received',
    'content-type',
  ]);
  expect(
    read.attachments.map(({ filename, content, contentId }) => [filename, Buffer.from(content), contentId]),
  ).toEqual([
    [names[0], bytes, undefined],
    ['a  Bcc: x@example.org', bytes, undefined],
    [names[2], bytes, '<image001.png@01D>'],
  ]);
});

test('no name chooses a path or a device', () => {
  const names = [
    '../../etc/passwd',
    'C:\\boot.ini',
    '..',
    '',
    '.bashrc',
    'NUL',
    'com1.txt',
    'a.txt:stream',
    'x\u202efdp.exe',
  ];
  for (const name of [...names, 'aux .tar.gz', `${'長'.repeat(300)}.pdf`, `a.${'b'.repeat(300)}`, 'end. ']) {
    const safe = safeFileName(name);
    expect(safe).not.toMatch(/^$|^\.|[/\\:\p{Cc}\p{Cf}]|[. ]$|^(nul|com1|aux) *(\.|$)/iu);
    expect(Buffer.byteLength(safe)).toBeLessThan(242);
  }
  expect(safeFileName('Vertrag für 2024.pdf')).toBe('Vertrag für 2024.pdf');
});
