import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { decodeText } from '../../../../app/corpus/mail/charsets.ts';
import { decodeWords } from '../../../../app/corpus/mail/encoded-words.ts';
import { message, multipart, readMail } from './fixtures.ts';

const raw = (text: string, charset: string) => iconv.encode(text, charset).toString('latin1');
const word = (label: string, bytes: string) => `=?${label}?B?${btoa(bytes)}?=`;
const read = async (text: string) => (await readMail(Buffer.from(text, 'latin1')))[0];

describe('a character set', () => {
  it.each([
    ['ks_c_5601-1987', '똠방각하', raw('똠방각하', 'cp949')],
    ['gb2312', '朱镕基', raw('朱镕基', 'gbk')],
    ['IBM850', 'Año', raw('Año', 'cp850')],
    ['iso-8859-8-i', 'שלום', raw('שלום', 'iso-8859-8')],
    ['x-mac-ce', 'Łódź', raw('Łódź', 'maccenteuro')],
    ['macintosh', '5 €', '5 \xdb'],
    ['iso-8859-1', '“5 €”', '\x935 \x80\x94'],
    ['us-ascii', 'Zoë', raw('Zoë', 'utf-8')],
    ['ISO-2022-KR', '가 a', '\x1b$)C\x0e0!\x0f a'],
    ['iso-2022-jp', '亜 a', '\x1b$B0!\x1b(B a'],
    ['hz-gb-2312', '啊 ~a', '~{0!~} ~~a'],
    ['utf-7', 'Köln', 'K+APY-ln'],
  ])('labelled %s is read in subject, name, file name and body', async (label, text, bytes) => {
    const encoded = word(label, bytes);
    const parts = [
      `Content-Type: text/plain; charset=${label}\n\n${bytes}`,
      `Content-Type: application/pdf; name="${encoded}"\n\nx`,
    ];
    const found = await read(multipart(parts, { Subject: encoded, From: `${encoded} <a@example.org>` }));
    expect([found.title, found.parties[0].name, found.mail?.attachments[0], found.text.trim()]).toEqual(
      Array(4).fill(text),
    );
    expect(found.mail?.marks).toBeUndefined();
  });

  it.each([
    ['cp38598', 'שלום', 'iso-8859-8'],
    ['cp51936', '港口', 'gbk'],
    ['cp20127', 'café', 'cp1252'],
  ])('is known by Outlook’s number %s', (page, text, charset) => {
    expect(decodeText(iconv.encode(text, charset), page)).toBe(text);
  });

  it('of the body is that of raw headers', async () => {
    const bytes = raw('Отчёт', 'cp1251');
    const parts = [
      `Content-Type: text/plain;\n charset=windows-1251\n\nx`,
      `Content-Type: image/png; name="${bytes}"\n\nx`,
    ];
    expect(await read(multipart(parts, { Subject: bytes }))).toMatchObject({
      title: 'Отчёт',
      mail: { attachments: ['Отчёт'] },
    });
    expect((await read(message({ Subject: '\x1b$B0!\x1b(B' }))).title).toBe('亜');
  });

  it('reads a character that is split over two words, and words that each start afresh', () => {
    expect(decodeWords(`=?utf-8?Q?Zo=C3?= ${word('UTF-8', '\xab')} x`)).toBe('Zoë x');
    expect(decodeWords(word('iso-2022-jp', '\x1b$B0!\x1b(B').repeat(2))).toBe('亜亜');
  });

  it.each([
    ['text/plain; charset=utf-8', 'unreadable'],
    ['text/plain; charset=x-martian', 'unreadable'],
    ['text/plain', 'charset-assumed'],
  ])('that does not settle the text is marked: %s', async (type, mark) => {
    expect((await read(message({ 'Content-Type': type }, 'caf\xe9 noir\n'))).mail?.marks).toEqual([mark]);
  });
});
