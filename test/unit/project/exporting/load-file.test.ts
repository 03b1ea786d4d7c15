import { hash } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { workbench } from '../../../workbench.ts';

const DISCLAIMER =
  'This message is confidential and intended solely for the addressee. If you have received it in error, notify the sender. Unauthorised disclosure is strictly prohibited.';
const ADVICE =
  'Our exposure under the kiln lease is severe, so settle the landlord’s claim before the audit.';
const EARLIER = 'The landlord demands eleven months of unpaid rent for the northern warehouse.';

function message(
  day: number,
  subject: string,
  body: string,
  files: [string, string][] = [],
  from = 'Bo Reed <bo@example.org>',
) {
  const head = `From: ${from}\nTo: ada@example.org\nDate: ${day} Jan 2002 10:00 +0100\nMessage-ID: <${day}@example.org>\nSubject: ${subject}\n`;
  const plain = `Content-Type: text/plain; charset=utf-8\n\n${body}\n`;
  if (files.length === 0) return head + plain;
  const parts = files.map(
    ([name, content]) =>
      `--b${day}x\nContent-Type: ${name.endsWith('.eml') ? 'message/rfc822' : 'application/octet-stream'}\nContent-Disposition: attachment; filename="${name}"\n\n${content}\n`,
  );
  return `${head}Content-Type: multipart/mixed; boundary=b${day}x\n\n--b${day}x\n${plain}${parts.join('')}--b${day}x--\n`;
}

async function projectOf(messages: string[]) {
  const bench = workbench();
  await bench.run('import', { inputs: messages.map((text, at) => bench.write(`${at}.eml`, text)) });
  const tag = (query: string, name: string) => bench.call('edit.tag', { filter: { query }, add: [name] });
  const produce = (options = {}) =>
    bench.run('export', { what: 'load-file', out: bench.path('out'), ...options });
  return { ...bench, tag, produce };
}

function filesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.includes('.'),
  );
  return Object.fromEntries(
    names.map((name) => [name.replaceAll('\\', '/'), readFileSync(`${folder}/${name}`, 'utf8')]),
  );
}

async function contentOf({ call }) {
  const ids = [...(await call('documents.find', { filter: {}, order: 'title' }))];
  const documents = await Promise.all(ids.map((id) => call('documents.get', { id })));
  return documents.map(({ title, text, date, tags, participants, files, origins, attachedTo }) => ({
    title,
    text,
    date,
    tags,
    people: participants.map(({ role, name, address }) => [role, name, address]),
    files: files.map(({ name, sha256, message }) => [name, sha256, ids.indexOf(message)]),
    custodians: [...new Set(origins.map(({ custodian }) => custodian))],
    attachedTo: ids.indexOf(attachedTo),
  }));
}

test('an export reads back with nothing changed, and exports the same again', async () => {
  const inner = message(1, 'Inner', 'Glaze prices', [['prices.txt', 'Cobalt is dear']]);
  const odd = message(
    2,
    '=?utf-8?Q?Acme=C2=AE_=C3=BE=14=C3=BE_deal=C3=BE?=',
    'þ\x14þ and ® stay\n\n  as they are',
    [
      ['inner.eml', inner],
      ['a;b.txt', 'Clay'],
    ],
    '"Þór; þ \\"T\\"" <thor@example.org>',
  );
  const first = await projectOf([
    `X-Origin: reed\n${odd}`,
    `X-Origin: stone\n${odd}`,
    `X-Origin: reed\n${message(3, 'Again', 'Once more', [['inner.eml', inner]])}`,
  ]);
  await first.add('memo.txt', 'A memo on kilns.');
  await first.tag('subject:Inner', 'Hot');
  await first.tag('memo', 'Key ® papers');
  const options = { prefix: 'AC-', start: 41 };
  expect((await first.produce(options)).loadFile).toEqual({
    documents: 4,
    rows: 8,
    first: 'AC-0000041',
    last: 'AC-0000048',
    withheld: 0,
    allowed: 0,
  });
  const files = filesIn(first.path('out'));
  const lines = files['loadfile.dat'].trimEnd().split('\r\n');
  expect([lines.length, new Set(lines.map((line) => line.split('\x14').length)).size]).toEqual([9, 1]);
  for (const [name, text] of Object.entries(files))
    if (name !== 'manifest.csv')
      expect(files['manifest.csv']).toContain(`${name},${Buffer.byteLength(text)},${hash('sha256', text)}`);

  const second = workbench();
  expect(await second.run('import', { inputs: [first.path('out')] })).toMatchObject({
    kept: 4,
    failed: 0,
    notices: [],
  });
  expect(await contentOf(second)).toEqual(await contentOf(first));
  await second.run('export', { what: 'load-file', out: second.path('out'), ...options });
  expect(filesIn(second.path('out'))).toEqual(files);

  await expect(first.produce()).rejects.toThrow('is there already');
  expect(filesIn(first.path('out'))).toEqual(files);
});

const advice = (files: [string, string][] = []) =>
  message(
    5,
    'Counsel',
    `Thanks.\n\n${ADVICE}\n\nShred the ledgers.\n\nAs you put it: ${EARLIER}\n\n${DISCLAIMER}`,
    files,
    'Law <law@example.org>',
  );

test('what is withheld stays out with its family, and shared words stop nothing', async () => {
  const { tag, call, produce, path, run, warnings } = await projectOf([
    message(1, 'Rent', EARLIER),
    advice([
      ['opinion.txt', 'Zqopinion'],
      ['note.eml', message(2, 'Enclosed', 'Zqenclosed')],
    ]),
    message(6, 'Re: Counsel', `Noted.\n\n> Thanks.\n\n> ${EARLIER}\n\n${DISCLAIMER}`),
    message(7, 'Salaries', 'Zqsalary'),
  ]);
  await tag('from:law', 'PRIVILEGED');
  await tag('subject:Salaries', 'Personal');
  const [rent] = await call('documents.find', { filter: { query: 'subject:Rent' } });
  await call('edit.typeNote', { document: rent, note: 'Zqnote' });
  await expect(produce({ withhold: ['personnal'] })).rejects.toThrow('no tag “personnal”');
  mkdirSync(path('out'));
  expect((await produce({ withhold: ['personal'], notes: true })).loadFile).toMatchObject({
    rows: 2,
    withheld: 3,
  });
  const { 'privilege-log.csv': log, ...others } = filesIn(path('out'));
  expect(JSON.stringify(others)).not.toMatch(/zq|exposure|privileged|personal/i);
  expect(log).not.toMatch(/zq|exposure/i);
  expect(log).toContain(
    '2002-01-05T09:00:00.000Z,Law <law@example.org>,ada@example.org,,,Counsel,PRIVILEGED',
  );

  await run('export', { what: 'mail', out: path('rent.mbox'), filter: { query: 'subject:Rent' } });
  expect(warnings.join()).not.toContain('tagged as withheld');
  await run('export', { what: 'mail', out: path('all.mbox') });
  expect(warnings.join()).toContain('holds 2 documents tagged as withheld');
});

test('what a withheld message forwards or attaches is withheld too, unless it came from an earlier one', async () => {
  const MEMO = 'The glaze recipe was copied from a competitor by our chief chemist last winter.';
  const { tag, produce } = await projectOf([
    message(1, 'Rent', 'See the file.', [['demand.txt', EARLIER]]),
    message(5, 'Fw: Counsel', `FYI\n\n> ${ADVICE}`, [['memo.txt', `${MEMO}\n\n${EARLIER}`]]),
    message(6, 'Passed on', `Counsel says:\n\n${ADVICE}`),
    message(7, 'Pasted', `From the memo:\n\n${MEMO}`),
    message(8, 'Reminder', EARLIER),
  ]);
  await tag('subject:Counsel', 'withheld');
  const { message: refusal } = await produce().catch((error) => error);
  expect(refusal.match(/^“.*?”/gm).sort()).toEqual(['“Passed on”', '“Pasted”']);
  expect(refusal).toContain('from “memo.txt”, a file of the withheld “Fw: Counsel”');
});

test('the export stops and names every document that would give something away', async () => {
  const opinion: [string, string] = ['opinion.txt', 'Liability is certain'];
  const { tag, produce, folder, keys } = await projectOf([
    advice([opinion]),
    message(6, 'Wrapped', `See below.\n\n> Our exposure under the kiln\n> lease is severe, so settle`),
    message(7, 'Re: Counsel', 'Done.\n\n> Shred the ledgers.'),
    message(8, 'Pasted', 'See the file.', [['notes.txt', ADVICE]]),
    message(9, 'Forwarded', 'See the message.', [['advice.eml', advice([opinion])]]),
    message(10, 'Renamed', 'See this.', [['other.txt', opinion[1]]]),
    advice().replace('5 Jan', '3 Jan').replace('<5@', '<3@').replace('Counsel', 'Draft'),
    advice()
      .replace('5 Jan', '2 Jan')
      .replace('<5@', '<2@')
      .replace('Counsel', 'Sketch')
      .replace('Thanks.', 'To do'),
    message(11, 'Harmless', 'Lunch?'),
  ]);
  await tag('from:law subject:Counsel', 'withheld');
  const before = readdirSync(folder);
  const { message: refusal } = await produce().catch((error) => error);
  expect(refusal.match(/^“.*?”/gm).sort()).toEqual([
    '“Draft”',
    '“Forwarded”',
    '“Pasted”',
    '“Re: Counsel”',
    '“Renamed”',
    '“Sketch”',
    '“Wrapped”',
  ]);
  expect(refusal).toContain(`the withheld “Counsel” (id:${(await keys({ query: 'tag:withheld' }))[0]})`);
  expect(readdirSync(folder)).toEqual(before);
  await expect(produce({ filter: { query: 'subject:Wrapped' } })).rejects.toThrow('quotes');
  expect((await produce({ filter: { query: 'subject:Harmless' } })).loadFile).toMatchObject({
    rows: 1,
    withheld: 0,
  });
});

test('a harmless match is allowed by its code, which covers no other words and no copy', async () => {
  const STOCK = 'The Northern Kiln Owners Press Service reports from its offices.';
  const { tag, produce, path } = await projectOf([
    message(5, 'Counsel', `${STOCK}\n\nOne more thing.\n\n${ADVICE}`, [], 'Law <law@example.org>'),
    message(6, 'Monday', `Clay is up. ${STOCK}`),
    message(7, 'Tuesday', `Glaze is down. ${STOCK}\n\nWe doubt that the insurer covers cracked chimneys.`),
    message(8, 'Gossip', `${STOCK}\n\nHe says: ${ADVICE}`),
    message(9, 'Enclosing', 'See this.', [
      ['doubts.eml', message(4, 'Doubts', 'We doubt that the insurer covers cracked chimneys.')],
    ]),
  ]);
  const stop = async (options = {}) => (await produce(options).catch((error) => error)).details.matches;
  const titles = (matches) => matches.map(({ documents }) => documents.map(({ title }) => title));
  await tag('from:law', 'withheld');
  const [gossip, stock] = await stop();
  expect(titles([gossip, stock])).toEqual([['Gossip'], ['Monday', 'Tuesday']]);
  expect(gossip.reasons[0].how).toBe(`quotes “${ADVICE.slice(0, -1)}” from`);
  const allow = [stock.code];
  expect(titles(await stop({ allow }))).toEqual([['Gossip']]);

  const filter = { query: 'subject:Monday OR subject:Tuesday' };
  expect((await produce({ allow, filter, out: path('first') })).loadFile).toMatchObject({
    rows: 2,
    allowed: 2,
  });

  await tag('subject:Doubts', 'withheld');
  const later = await stop({ allow: [...allow, gossip.code] });
  expect(titles(later)).toEqual([['Enclosing'], ['Tuesday']]);
  expect(later[0].code).toBeNull();
});
