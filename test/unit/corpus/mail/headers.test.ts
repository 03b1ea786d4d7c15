import { describe, expect, it } from 'vitest';
import { looksLikeBrokenMessage } from '../../../../app/corpus/mail/broken-headers.ts';
import { parseMailDate } from '../../../../app/corpus/mail/dates.ts';
import { mbox, message, readMail } from './fixtures.ts';

const SENT = Date.UTC(2024, 2, 4, 10);
const peopleOf = async (headers, wanted) =>
  (await readMail(message(headers)))[0].parties
    .filter(({ role }) => role === wanted)
    .map(({ name, address }) => `${name}<${address}>`);

describe('broken headers', () => {
  it.each([
    ['a stray first line', `Article 7 of misc.test:\n${message()}`],
    ['the end of a header first', ` hub!relay!ada\n${message()}`],
    ['a lost indent', `Received: from a\nby b\n${message()}`],
    ['junk after the date', message().replace('Subject', 'junk 12\nSubject')],
    ['a stray line before an mbox', `Archive of 2024\n${mbox([message()])}`],
    ['a stray line after a separator', mbox([`junk\n${message()}`])],
  ])('hide nothing: %s', async (_, text) => {
    const [clean, ...found] = await readMail(message(), text);
    expect(found).toMatchObject([{ id: clean.id, date: SENT, text: 'Some words.\n' }]);
  });

  it('are not seen in a body that follows without an empty line, or in a table of messages', async () => {
    const [found] = await readMail(
      'From: a@example.org\nSubject: Hi\nSee this\nFrom: b@example.org\nTo: c@example.org\n',
    );
    expect(found).toMatchObject({ title: 'Hi', text: expect.stringContaining('See this\nFrom: b') });
    for (const start of ['file,message\n1,"', 'message\n"', 'id,text\n1,"Hello\n'])
      expect(looksLikeBrokenMessage(start + message({ Cc: 'cy@example.org' }))).toBe(false);
  });
});

describe('a date', () => {
  it('comes from the earliest Received, then the separator, and leaves copies one document', async () => {
    const undated = message({ Date: undefined });
    const hops = 'Received: by b; 2 Mar 2024 09:00 +0000\nReceived: by a; 1 Mar 2024 09:00 +0100\n';
    const found = await readMail(mbox([hops + undated, undated]), undated);
    expect(found.map(({ date, mail }) => [date, mail?.marks])).toEqual([
      [Date.UTC(2024, 2, 1, 8), ['date-from-received']],
      [SENT, ['date-from-separator']],
      [null, undefined],
    ]);
    expect(new Set(found.map(({ id }) => id)).size).toBe(1);
  });

  it.each([
    ['96-11-02 08:05:00 EST', '1996-11-02T13:05'],
    ['11/2/98 8:05:00 PM Pacific Standard Time', '1998-11-03T04:05'],
    ['2 Nov 1979 0805-PST', '1979-11-02T16:05'],
    ['2 November 1979 at 0805 GMT', '1979-11-02T08:05'],
    ['2 Nov 79 080500 EST', '1979-11-02T13:05'],
    ['Thu, 2 Nov 19100 08:05:00 +0000', '2000-11-02T08:05'],
    ['Sat, 2 Nov 0102 08:05:00 +0000', '2002-11-02T08:05'],
    ['Sat, 2 Nov 2002 08.05.00 +0200', '2002-11-02T06:05'],
  ])('is read from %s', (written, time) => {
    expect(parseMailDate(written)?.time).toBe(Date.parse(`${time}Z`));
  });
});

describe('people', () => {
  it.each([
    ['Crew: a@x.org, b@x.org; (both shifts)', ['<a@x.org>', '<b@x.org>']],
    ['<Undisclosed-Recipient:;>', []],
    ['undisclosed-recipients:;', []],
    ['(Recipient list suppressed)', []],
    ['Bo Reed [mailto:b@x.org]; Cy [SMTP:c@x.org]', ['Bo Reed<b@x.org>', 'Cy<c@x.org>']],
    ['Bo Reed, Jr. <b@x.org>, Cy Lo, Ph.D. <c@x.org>', ['Bo Reed, Jr.<b@x.org>', 'Cy Lo, Ph.D.<c@x.org>']],
    ['Reed, Bo, Jr. <b@x.org>', ['Reed, Bo, Jr.<b@x.org>']],
    ['=?utf-8?Q?B=C3=A4r,_Bo?= <b@x.org>', ['Bär, Bo<b@x.org>']],
    ['=?utf-8?Q?B=C3=A4r?=, Bo <b@x.org>', ['Bär, Bo<b@x.org>']],
    ['Ada Stone, Bo Reed <b@x.org>', ['Ada Stone<>', 'Bo Reed<b@x.org>']],
  ])('are read from %s', async (To, people) => {
    expect(await peopleOf({ To }, 'to')).toEqual(people);
  });

  it('keep both To and Cc, under the same id, but not a Bcc that repeats them', async () => {
    const [plain, both] = await readMail(
      message(),
      message({ Cc: 'Bo <bo@example.org>', Bcc: 'bo@example.org' }),
    );
    expect(both.parties.map(({ role }) => role)).toEqual(['from', 'to', 'cc']);
    expect(both.id).toBe(plain.id);
  });

  const list = { From: 'Ada Stone via Crew <crew@x.org>', 'List-Post': '<mailto:crew@x.org>' };
  it.each([
    [{ ...list, 'X-Original-From': 'ada@x.org', 'Reply-To': 'bo@x.org' }, 'Ada Stone<ada@x.org>'],
    [{ ...list, 'Reply-To': 'crew@x.org', Cc: 'bo@x.org, Ada Stone <ada@x.org>' }, 'Ada Stone<ada@x.org>'],
    [{ ...list, From: '"Ada Stone ada@x.org [crew]" <crew@x.org>' }, 'Ada Stone<ada@x.org>'],
    [list, 'Ada Stone<>'],
    [{ From: 'Ada via Files <robot@x.org>', 'Reply-To': 'ada@x.org' }, 'Ada via Files<robot@x.org>'],
    [{ From: '"Ada" <MAILER-DAEMON>', 'X-libpst-forensic-sender': '/O=X/CN=ADA' }, 'Ada</o=x/cn=ada>'],
    [{ From: 'Mail System <MAILER-DAEMON>' }, 'Mail System<mailer-daemon>'],
  ])('have the true sender of %j', async (headers, sender) => {
    expect(await peopleOf(headers, 'from')).toEqual([sender]);
  });
});
