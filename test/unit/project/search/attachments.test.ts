import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findEarlyInText } from '../../../../app/query/find-in-text.ts';
import { parseQuery } from '../../../../app/query/parse.ts';
import { mailWith, pdfOf, zipOf } from '../../../attached.ts';
import { workbench } from '../../../workbench.ts';

const LEASE = pdfOf('The tenant pays a yearly rent for the orchard', 'The landlord mends the cider press');
const NOTES = 'Grafting begins in the spring';

test('a search looks into attachments and says which matched, and the reader gives them back', async () => {
  const { add, call, run, path, file } = workbench();
  const first = mailWith('a', 'See attached.', { 'lease.pdf': LEASE, 'notes.txt': NOTES });
  const archive = await zipOf({ 'old/Copy.PDF': LEASE, 'list.txt': 'quince and medlar' });
  await add(
    'mail.mbox',
    first +
      mailWith('b', 'The papers.', { 'papers.zip': archive }) +
      mailWith('c', 'No rent is due.', {}) +
      mailWith('d', 'Renamed.', { '../..\\scan\u202e.dat': LEASE }) +
      mailWith('e', 'Damaged.', { 'minutes.DOCX': 'PK\x03\x04\0\0cut short' }),
  );
  const rowsOf = async (query: string, order = 'title') =>
    call('documents.rows', { ids: await call('documents.find', { filter: { query }, order }), query });
  const titles = async (query: string, order?: string) =>
    (await rowsOf(query, order)).map(({ title }) => title).join('');

  const expected = {
    ...{
      rent: 'abcd',
      '"yearly rent"': 'abd',
      'tenant w/4 rent': 'abd',
      'tenant w/3 rent': '',
      '*lord': 'abd',
    },
    ...{
      'medler~': 'b',
      'attached grafting tenant': 'a',
      'tenant NOT grafting': 'bd',
      'quince OR due': 'bc',
    },
    ...{ '"press grafting"': '', 'press w/9 grafting': '', 'attached w/9 tenant': '', 'own:tenant': '' },
    ...{
      'attachment-text:rent': 'abd',
      'attachment-text:lease': '',
      'attachment:rent': '',
      'attachment:copy': 'b',
    },
    ...{ 'has:attachment': 'abde', '-HAS:Attachments': 'c', 'filetype:pdf': 'abd', 'filetype:.PDF': 'abd' },
    ...{ 'filetype:*.dat': 'd', 'filetype:(zip OR docx)': 'be', 'filetype:doc': 'e', 'filetype:Word': 'e' },
    ...{ 'filetype:do?x': 'e', 'filetype:df': '', 'filetype:excel': '', 'attachment-outcome:read': 'abd' },
    ...{
      'attachment-outcome:unread': 'e',
      'attachment-outcome:failed': 'e',
      'attachment-outcome:needs-ocr': '',
    },
  };
  const answers = {};
  for (const query of Object.keys(expected)) answers[query] = await titles(query);
  expect(answers).toEqual(expected);
  expect(await titles('rent', 'relevance')).toMatch(/^c...$/);

  const [a, b] = await rowsOf('cider OR attachment:notes');
  const marked = ({ name, snippet, snippetMatches }) => [
    name,
    ...snippetMatches.map(({ start, end }) => snippet.slice(start, end)),
  ];
  expect(a.attachmentMatches.map(marked)).toEqual([['lease.pdf', 'cider'], ['notes.txt']]);
  expect(b.attachmentMatches.map(marked)).toEqual([['papers.zip/old/Copy.PDF', 'cider']]);
  expect((await rowsOf('attached NOT quince'))[0].attachmentMatches).toEqual([]);

  const filesOf = async (query: string) =>
    (await call('documents.get', { id: (await rowsOf(query))[0].id })).files;
  expect(await filesOf('subject:d')).toMatchObject([{ name: expect.stringMatching(/scan \.dat$/) }]);
  const [lease] = await filesOf('subject:a');
  expect(lease).toMatchObject({ name: 'lease.pdf', type: 'pdf', bytes: LEASE.length, outcome: 'read' });
  const { text, matches } = await call('attachments.text', {
    attachment: lease.id,
    query: 'tenant "cider press"',
  });
  expect(matches.map(({ start, end }) => text.slice(start, end))).toEqual(['tenant', 'cider press']);
  expect(await call('documents.find', { filter: { file: lease.sha256 } })).toHaveLength(3);

  const save = async (original: object) => {
    await call('attachments.save', { original, out: path('saved') });
    return [await call('attachments.fileName', { original }), readFileSync(path('saved'))];
  };
  expect(await save({ attachment: b.attachmentMatches[0].id })).toEqual(['Copy.PDF', LEASE]);
  expect(await save({ attachment: (await filesOf('subject:d'))[0].id })).toEqual(['scan_.dat', LEASE]);
  expect(await save({ document: a.id })).toEqual([
    'a.eml',
    Buffer.from(first.replace(/^From .*\n|\n$/g, '')),
  ]);
  for (const out of [file, `${file}-wal`, path('mail.mbox')])
    await expect(call('attachments.save', { original: { document: a.id }, out })).rejects.toThrow(
      /is the project/,
    );

  await run('remove', { filter: { query: 'subject:b' } });
  expect([await titles('quince'), await titles('tenant')]).toEqual(['', 'ad']);
});

test.each(['has:picture', 'attachment-outcome:lost', 'filetype:application/pdf', 'filetype:pdf,doc'])(
  '%s is refused, and not answered with nothing',
  (query) => expect(() => parseQuery(query)).toThrow(/of the search (is not|has a separator)/),
);

test('a phrase is found wherever it stands in a long text', () => {
  const phrase = { type: 'phrase', terms: ['cider', 'press'], text: '' } as const;
  for (let start = 3985; start < 4005; start++) {
    const text = `${' '.repeat(start)}cider press ${'pear '.repeat(900)}`;
    expect(findEarlyInText(text, [phrase])).toEqual([{ start, end: start + 11 }]);
  }
});

test.each(['inline', 'attachment'])(
  'a text file is read in the character set that its message names: %s',
  async (how) => {
    const { add, call } = workbench();
    const part = `Content-Type: text/plain; charset=koi8-r\nContent-Disposition: ${how}; filename=a.txt\nContent-Transfer-Encoding: quoted-printable\n\n=C7=C1=DA`;
    await add(
      'a.eml',
      `From: a@x.example\nSubject: Gas\nContent-Type: multipart/mixed; boundary=b\n\n--b\n\nSee below.\n--b\n${part}\n--b--\n`,
    );
    expect(await call('documents.find', { filter: { query: 'attachment-text:газ' } })).toHaveLength(1);
  },
);
