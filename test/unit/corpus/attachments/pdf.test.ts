import { describe, expect, it } from 'vitest';
import { encryptedPdf, extract, pdf, pdfStream } from './files.ts';

const line = (text: string, y = 700) => `BT /F 10 Tf 20 ${y} Td (${text}) Tj ET\n`;
const picture = (width: number, height: number) =>
  `q ${width} 0 0 ${height} 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n`;
const PROSE = [1, 2, 3, 4, 5, 6]
  .map((at) => line(`Clause ${at} binds both parties until the end of May.`, 700 - 14 * at))
  .join('');

describe('a PDF', () => {
  it('gives its pages, title, author and date', async () => {
    const objects = ["<</Title(Lease)/Author(Ada Stone)/CreationDate(D:20010203040506-05'00')>>"];
    expect(
      await extract(pdf([line('One'), '', line('Three')], { objects, trailer: '/Info 3 0 R' }), 'a.doc'),
    ).toEqual({
      type: 'pdf',
      outcome: 'read',
      reason: '',
      text: 'One\f\fThree\f',
      title: 'Lease',
      author: 'Ada Stone',
      date: Date.UTC(2001, 1, 3, 9, 5, 6),
    });
  });

  it('joins a word that is broken over lines, and an accent that is drawn apart', async () => {
    const accents =
      'BT /F 10 Tf 20 600 Td [(cafe) 440 (\xb4) -107 ( M) -110 (\xa8) 443 (uller it\xb4s)] TJ ET';
    const { text } = await extract(pdf([line('the agree-') + line('ment holds', 688) + accents]));
    expect(text).toContain('the agreement holds');
    expect(text).toContain('café Müller it´s');
  });

  it('parts words at the narrow gaps of a tight line, and not at kerning or in a spaced heading', async () => {
    const tight =
      'BT /F 10 Tf 20 600 Td [(a) -120 (matter) -120 (of) -120 (im) -30 (port) 40 (ance)] TJ ET\n';
    const heading = 'BT /F 10 Tf 1.3 Tc 20 500 Td (CONFIDENTIAL) Tj ET';
    expect((await extract(pdf([tight + heading]))).text).toBe('a matter of importance\nCONFIDENTIAL\f');
  });

  it('keeps a line whose spaces are given as a tab, a return and a space', async () => {
    expect((await extract(pdf([line('so\\t\\r happy')]))).text).toBe('so happy\f');
  });

  it('counts a stamped picture as a scan, and not a logo or a picture behind text', async () => {
    const pages = [
      picture(600, 800),
      picture(600, 800) + line('ACME-000123'),
      picture(60, 40) + line('Title'),
      picture(600, 800) + PROSE,
    ];
    const found = await extract(pdf(pages));
    expect(found).toMatchObject({ outcome: 'needs-ocr', scans: [0, 1] });
    expect(found.text).toMatch(/^\fACME-000123\fTitle\fClause 1/);
  });

  it('gives comments, the values of a form and attached files', async () => {
    const objects = [
      '<</Subtype/Text/Rect[0 0 9 9]/Contents(Too cheap)>>',
      '<</Subtype/Widget/Rect[0 0 9 9]/FT/Tx/T(payee)/V(Bo Marsh)>>',
      pdfStream('a,b'),
    ];
    const catalog =
      '/AcroForm<</Fields[4 0 R]>>/Names<</EmbeddedFiles<</Names[(x)<</F(sums.csv)/EF<</F 5 0 R>>>>]>>>>';
    const { text, members } = await extract(
      pdf([line('Offer')], { objects, catalog, page: '/Annots[3 0 R 4 0 R]' }),
    );
    expect(text).toBe('Offer\nToo cheap\nBo Marsh\f');
    expect(members).toEqual([{ name: 'sums.csv', bytes: new TextEncoder().encode('a,b') }]);
  });

  it("is read under an owner's password, and not under a user's", async () => {
    expect(await extract(encryptedPdf(line('Terms'), ''))).toMatchObject({
      outcome: 'read',
      text: 'Terms\f',
    });
    expect(await extract(encryptedPdf(line('Terms'), 'secret'))).toMatchObject({
      outcome: 'encrypted',
      text: '',
    });
  });

  it('fails wherever it is cut, even in a later revision', async () => {
    const whole = pdf([line('One'), line('Two')]);
    const revised = Buffer.concat([whole, Buffer.from('4 0 obj\n<</Length 90>>\nstream\nBT')]);
    for (const bytes of [whole.subarray(0, 20), whole.subarray(0, -100), whole.subarray(0, -7), revised])
      expect(await extract(bytes)).toMatchObject({
        outcome: 'failed',
        reason: expect.stringContaining('cut short'),
      });
  });
});
