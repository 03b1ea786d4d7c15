import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { workbench } from '../../workbench.ts';
import { mbox, message, multipart } from '../corpus/mail/fixtures.ts';

const ID = { 'Message-ID': '<one@example.org>' };
const BODY = 'The kiln is fired on Monday and cools until the weekend.\n'.repeat(8);
const footer = (list: string) =>
  `\n${'_'.repeat(40)}\nThe mailing list of ${list}\nTo unsubscribe, write to us.\n`;
const saying = (ending: string) => message(ID, BODY + ending);
const attaching = (name: string, ending = '') =>
  multipart(
    [
      `Content-Type: text/plain\n\n${BODY}${ending}`,
      `Content-Type: application/pdf\nContent-Disposition: attachment; filename="${name}"\n\nbytes`,
    ],
    ID,
  );

function mailroom() {
  const bench = workbench();
  const bring = (name: string, ...messages: string[]) =>
    bench.run('import', { inputs: [bench.write(name, mbox(messages))] });
  const find = async (query: string) => [...(await bench.call('documents.find', { filter: { query } }))];
  return { ...bench, bring, find };
}

test.each([
  ['another ending', ['Pay forty.\n', 'Pay ninety.\n'], 2, ['forty', 'ninety']],
  ['a postscript', ['', 'Burn this letter.\n'], 2, ['burn']],
  ['other words in brackets', ['[pay forty]\n', '[pay ninety]\n'], 2, ['forty', 'ninety']],
  ['a change before a footer', ['Pay forty.\n', `Pay ninety.\n${footer('potters')}`], 2, ['forty', 'ninety']],
  ['other wrapping and links', ['Ask for\nglaze.\n', 'Ask for glaze <https://example.org>.\n'], 1, ['glaze']],
  [
    "two lists' footers",
    ['', footer('potters'), footer('glaziers'), footer('potters')],
    1,
    ['potters', 'glaziers'],
  ],
])('a copy with %s loses no words', async (_, endings, documents, words) => {
  const { bring, find } = mailroom();
  await bring('a.mbox', ...endings.map(saying));
  expect(await bring('b.mbox', ...endings.map(saying))).toMatchObject({ kept: 0 });
  expect(await find('kiln')).toHaveLength(documents);
  for (const word of words) expect(await find(word)).toHaveLength(1);
});

test("other attachments make another document, whose list's copy stays out once it is removed", async () => {
  const { bring, find, run } = mailroom();
  const copies = [attaching('a.pdf'), attaching('b.pdf'), attaching('B.PDF', footer('potters'))];
  expect(await bring('a.mbox', ...copies)).toMatchObject({ kept: 2, duplicates: 1 });
  await run('remove', { filter: { query: 'potters' } });
  const later = [attaching('b.pdf', footer('glaziers')), attaching('a.pdf', footer('turners'))];
  expect(await bring('b.mbox', ...later)).toMatchObject({ kept: 0, excluded: 1, duplicates: 1 });
  expect(await find('kiln')).toHaveLength(1);
});

test('other bytes under one name make another document, and other line ends do not', async () => {
  const { bring, find } = mailroom();
  const copies = ['1\n2', '3\n4', '3\r\n4'].map((bytes) => attaching('a.csv').replace('bytes', bytes));
  expect(await bring('a.mbox', ...copies)).toMatchObject({ kept: 2, duplicates: 1 });
  await bring('b.mbox', ...copies);
  expect(await find('kiln')).toHaveLength(2);
});

test('a version that was once taken for a copy gets its document, and its line of the ledger', async () => {
  const { bring, find, path } = mailroom();
  const versions = [saying('Pay forty.\n'), saying('Pay ninety.\n')];
  await bring('a.mbox', ...versions);
  const file = new Database(path('test.skein'));
  file.exec(`UPDATE ledger SET document = 1, outcome = 'duplicate' WHERE document = 2;
    UPDATE fingerprints SET document = 1; DELETE FROM documents WHERE id = 2`);
  await bring('a.mbox', ...versions);
  expect(await find('ninety')).toHaveLength(1);
  expect(file.prepare('SELECT outcome FROM ledger').pluck().all()).toEqual(['kept', 'kept']);
  file.close();
});
