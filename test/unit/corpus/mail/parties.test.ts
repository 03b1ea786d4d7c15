import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readHeaders } from '../../../../app/corpus/mail/headers.ts';
import { custodianOfStore, mailboxOf } from '../../../../app/corpus/mail/mailbox.ts';
import { parseAnyList, parseUsualList, partiesOf } from '../../../../app/corpus/mail/parties.ts';
import { mbox, message, readMail } from './fixtures.ts';

function spelled(headers: string): string[] {
  return partiesOf(readHeaders(headers).headers).map(
    ({ role, name, address }) => `${role} ${name} <${address}>`,
  );
}

describe('the people of a message', () => {
  it('are the same by the short way as by the address parser', () => {
    const word = (...units: string[]) =>
      fc
        .string({ unit: fc.constantFrom('a', 'B', '1', '_', '.', '-', ...units), maxLength: 4 })
        .map((rest) => `c${rest}`);
    const address = fc.tuple(word('+'), word()).map((parts) => parts.join('@'));
    const name = fc.oneof(
      fc.constant(''),
      word(' ', "'"),
      word(' ', "'", ',').map((text) => `"${text}" `),
    );
    const item = fc.oneof(
      address,
      fc.tuple(name, address).map(([text, inside]) => `${text}<${inside}>`),
    );
    fc.assert(
      fc.property(fc.array(item, { maxLength: 4 }), fc.constantFrom(',', ', ', ',\t'), (items, comma) => {
        const list = items.join(comma);
        expect(parseUsualList('to', list)).toEqual(parseAnyList('to', list));
      }),
      { seed: 1, numRuns: 500 },
    );
  });

  it.each([
    ['From: Ada Stone', ['from Ada Stone <>']],
    ['From: Stone, Ada <Ada@Example.org>', ['from Stone, Ada <ada@example.org>']],
    ['From: ada at example.org (=?utf-8?q?Ada_St=C3=B6ne?=)', ['from Ada Stöne <ada@example.org>']],
    ['From: IMCEANOTES-Ada+20+3Cada+40example+2Eorg+3E+40HQ@hq.com', ['from  <ada@example.org>']],
    ['From: IMCEAEX-_O=ORG_CN=ADA@hq.com', ['from  </o=org/cn=ada>']],
    ['To: Reed, Bo; van Dam, Jan P.; Cy', ['to Reed, Bo <>', 'to van Dam, Jan P. <>', 'to Cy <>']],
    ['Cc: Reed, Bo <b@x.org>, Marsh, Cy <c@x.org>', ['cc Reed, Bo <b@x.org>', 'cc Marsh, Cy <c@x.org>']],
    ['To: Bo Reed, Cy Marsh <c@x.org>', ['to Bo Reed <>', 'to Cy Marsh <c@x.org>']],
    ['To: "Mill, Reed, Marsh, Ltd" <m@x.org>', ['to Mill, Reed, Marsh, Ltd <m@x.org>']],
    ['To: undisclosed-recipients:;', []],
    ['To: team: a@x.org, "Reed, Bo" <b@x.org>;', ['to  <a@x.org>', 'to Reed, Bo <b@x.org>']],
    [
      'To: a@x.org,\n Bo <b@x.org>,\nCc: c@x.org\nBcc: c@x.org',
      ['to  <a@x.org>', 'to Bo <b@x.org>', 'cc  <c@x.org>'],
    ],
  ])('%j', (headers, expected) => {
    expect(spelled(headers)).toEqual(expected);
  });

  it("take an archive's names only where they agree with the addresses", () => {
    const to = 'To: ada.stone@x.org, bo.reed@x.org\nX-To: ';
    expect(spelled(`${to}Stone, Ada </O=X/CN=AS>, Marsh, Cy </O=X/CN=CM>`)).toEqual([
      'to Stone, Ada <ada.stone@x.org>',
      'to  <bo.reed@x.org>',
    ]);
    expect(spelled(`${to}Al Stone, Ada Stone, Bo Reed`)).toEqual([
      'to  <ada.stone@x.org>',
      'to  <bo.reed@x.org>',
    ]);
    expect(spelled('From: a@x.org\nX-From: "Ada \\(home\\)" <a@x.org>')).toEqual([
      'from Ada (home) <a@x.org>',
    ]);
    expect(spelled('From: as@x.org\nX-From: Ada Stone/HQ/X@X')).toEqual(['from Ada Stone <as@x.org>']);
  });
});

describe("pipermail's spellings", () => {
  const masked = [
    'lin@@f@ll @ending from m@il@org (Lina Fall)',
    '||n@@|@|| @end|ng |rom m@||@org (Lina Fall)',
    'ii@@@i@ii m@iii@g oii m@ii@org (ii@@@i@ii m@iii@g oii m@ii@org)',
  ];
  async function senders(froms: string[]): Promise<string[]> {
    const documents = await readMail(mbox(froms.map((From) => message({ From, To: undefined }))));
    return [...new Set(documents.map(({ parties }) => parties[0].address))];
  }

  it('give the clear address, even where it comes later', async () => {
    expect(await senders([...masked, 'lina.fall at mail.org (Lina Fall)'])).toEqual(['lina.fall@mail.org']);
  });

  it('give one masked address where none is clear', async () => {
    expect(await senders(masked)).toEqual(['lin**f*ll@m*il.org']);
  });

  it('stay masked where two people fit', async () => {
    const found = await senders(['al at x.org (Al)', 'sf at x.org (Sue)', '@| @end|ng |rom x@org (Someone)']);
    expect(found).toEqual(['al@x.org', 'sf@x.org', '*|@x.org']);
  });
});

describe('the mailbox of a path', () => {
  it.each([
    ['corpus/stone-a/inbox', 'stone-a', 'inbox'],
    ['dump.tar.gz/maildir/stone-a/projects/gas', 'stone-a', 'projects/gas'],
    ['stone-a/Maildir/.Sent/cur', 'stone-a', 'Sent'],
    ['boxes/stone-a.mbox', 'stone-a', undefined],
    ['stone-a/Inbox.sbd/Gas', 'stone-a', 'Inbox/Gas'],
    ['stone-a/INBOX.mbox/Data/1/Messages', 'stone-a', 'INBOX'],
    ['takeout-1.zip/Takeout/Mail/All mail.mbox', undefined, 'All mail'],
    ['genres/3', undefined, '3'],
  ])('%s is %s, %s', (path, custodian, folder) => {
    expect(mailboxOf(path.split('/'))).toEqual({ custodian, folder });
  });

  it('is named by the folder where a PST has a stock name', () => {
    expect(custodianOfStore(['case', 'stone-a', 'archive.pst'])).toBe('stone-a');
  });
});
