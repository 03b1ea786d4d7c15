import { Constructed, Integer, ObjectIdentifier, OctetString, Sequence, Set as AsnSet } from 'asn1js';
import { describe, expect, it } from 'vitest';
import { parseRaw } from '../../../../app/corpus/mail/entries.ts';

async function read(rest: string) {
  const bytes = Buffer.from(`From: ada@example.org\nTo: bo@example.org\nSubject: Kiln\n${rest}`);
  const entries = await parseRaw({ type: 'raw', origin: { source: 'a', position: '1' }, bytes });
  return entries.flatMap((entry) => (entry.type === 'document' ? [entry.document] : []));
}

const part = (type: string, body: string | Buffer) =>
  `Content-Type: ${type}\nContent-Transfer-Encoding: base64\n\n${Buffer.from(body).toString('base64')}\n`;
const multipart = (kind: string, ...parts: string[]) =>
  `Content-Type: multipart/${kind}; boundary=b\n\n${parts.map((text) => `--b\n${text}\n`).join('')}--b--\n`;
const NEWS = 'The kiln will be fired on Monday, and all glazed pots must be on the shelf by noon.';

describe('the text of a message', () => {
  it.each([
    ['Please use an HTML viewer.', NEWS],
    ['Katso viesti verkossa', `Katso viesti verkossa\n\n${NEWS}`],
    ['The kiln will be fired on Monday', 'The kiln will be fired on Monday'],
  ])('beside HTML, with the plain part "%s"', async (plain, expected) => {
    const [{ text }] = await read(
      multipart('alternative', part('text/plain', plain), part('text/html', `<p>${NEWS}</p>`)),
    );
    expect(text).toBe(expected);
  });

  it('has the words outside <body>, but not those of <head>', async () => {
    const html =
      '<html><head><title>t</title><style>p{}</style><xml>96</xml></head><body>one</body></html>two';
    expect((await read(part('text/html', html)))[0].text).toBe('one\ntwo');
  });

  it('keeps a named body, and marks a text file after it', async () => {
    const [{ text, mail }] = await read(
      multipart('mixed', part('text/plain; name=body.txt', NEWS), part('text/plain; name=heat.log', '900')),
    );
    expect(text).toBe(NEWS);
    expect(mail).toMatchObject({ attachments: ['heat.log'], marks: ['file-in-body'] });
  });

  it('loses a whole uuencoded file, and nothing that only looks like one', async () => {
    const prose = 'begin 600 degrees\nand wait until the\nend\n';
    const [{ text, mail }] = await read(`\n${prose}begin 644 a cat.txt\n#0V%T\n\`\nend\nBye\n`);
    expect([text, mail?.attachments]).toEqual([`${prose}Bye\n`, ['a cat.txt']]);
    expect(mail).toMatchObject({ marks: ['file-in-body'] });
  });

  it("is readpst's rtf-body.rtf where there is no other", async () => {
    const [{ text, mail }] = await read(part('application/rtf; name=rtf-body.rtf', `{\\rtf1\\ansi ${NEWS}}`));
    expect([text, mail?.attachments]).toEqual([NEWS, []]);
  });
});

describe('wrapped mail', () => {
  const attribute = (level: number, id: number, value: string) => {
    const head = Buffer.alloc(9, level);
    head.writeUInt32LE(id, 1);
    head.writeUInt32LE(value.length, 5);
    return Buffer.concat([head, Buffer.from(value), Buffer.alloc(2)]);
  };
  const tnef = Buffer.concat([
    Buffer.from('789f3e220100', 'hex'),
    attribute(1, 0x2800c, NEWS),
    attribute(2, 0x69002, ''),
    attribute(2, 0x18010, 'glaze.doc\0'),
  ]);
  const smime = (type: number, ...content: OctetString[]) => {
    const tagged = (...value: (Sequence | OctetString)[]) =>
      new Constructed({ idBlock: { tagClass: 3, tagNumber: 0 }, value });
    const oid = (last: number) => new ObjectIdentifier({ value: `1.2.840.113549.1.7.${last}` });
    const inner = new Sequence({ value: [oid(1), tagged(new OctetString({ value: content }))] });
    const data = new Sequence({ value: [new Integer({ value: 1 }), new AsnSet(), inner, new AsnSet()] });
    return part(
      'application/pkcs7-mime; name=smime.p7m',
      Buffer.from(new Sequence({ value: [oid(type), tagged(data)] }).toBER()),
    );
  };
  const piece = (text: string) => new OctetString({ valueHex: new TextEncoder().encode(text) });

  it.each([
    ['', NEWS],
    [NEWS, NEWS],
    ['List footer', `${NEWS}\n\nList footer`],
  ])('opens winmail.dat beside "%s"', async (outside, expected) => {
    const [{ text, mail }] = await read(
      multipart('mixed', part('text/plain', outside), part('application/ms-tnef', tnef)),
    );
    expect([text, mail?.attachments]).toEqual([expected, ['glaze.doc']]);
  });

  it('marks a winmail.dat that is cut short', async () => {
    const [{ mail }] = await read(part('application/ms-tnef; name=winmail.dat', tnef.subarray(0, 40)));
    expect(mail).toMatchObject({ attachments: ['winmail.dat'], marks: ['wrapper-damaged'] });
  });

  it('opens a signature whose content is in pieces', async () => {
    const [{ text, mail }] = await read(smime(2, piece('Content-Type: text/plain\n\n'), piece(NEWS)));
    expect([text, mail?.attachments]).toEqual([NEWS, []]);
  });

  it.each([
    ['S/MIME', smime(3, piece('x'))],
    ['PGP/MIME', multipart('encrypted', part('application/pgp-encrypted', 'Version: 1'))],
    ['inline PGP', '\n-----BEGIN PGP MESSAGE-----\n\nhQEM\n-----END PGP MESSAGE-----\n'],
  ])('marks %s as encrypted', async (_, body) => {
    expect((await read(body))[0].mail?.marks).toEqual(['encrypted']);
  });

  it("takes Bcc from a journal report, but not a list's members", async () => {
    const envelope =
      'Sender: ada@example.org\nMessage-Id: <k@x>\nTo: cy@example.org, Expanded: all@example.org\nBcc: di@example.org\n';
    const enclosed = 'From: ada@example.org\nTo: all@example.org\nMessage-ID: <k@x>\n\nHello\n';
    const [, { parties, fields }] = await read(
      multipart('mixed', part('text/plain', envelope), part('message/rfc822', enclosed)),
    );
    expect(parties.filter(({ role }) => role === 'bcc').map(({ address }) => address)).toEqual([
      'di@example.org',
    ]);
    expect(fields['Also delivered to']).toBe('cy@example.org, Expanded: all@example.org');
  });
});
