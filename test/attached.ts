import { buffer } from 'node:stream/consumers';
import { promisify } from 'node:util';
import ZipStream from 'zip-stream';
import { mboxEntry } from './office.ts';

type Files = Record<string, string | Uint8Array>;

/** A page for each line of text. PDFium rebuilds the table of offsets. */
export function pdfOf(...pages: string[]) {
  const font = '<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>';
  const objects = [
    '<</Type/Catalog/Pages 2 0 R>>',
    `<</Type/Pages/Kids[${pages.map((_, at) => `${3 + 2 * at} 0 R`).join(' ')}]/Count ${pages.length}>>`,
    ...pages.flatMap((text, at) => {
      const stream = `BT /F 14 Tf 40 700 Td (${text}) Tj ET`;
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents ${4 + 2 * at} 0 R/Resources${font}>>`,
        `<</Length ${stream.length}>>\nstream\n${stream}\nendstream`,
      ];
    }),
  ];
  const body = objects.map((object, at) => `${at + 1} 0 obj\n${object}\nendobj\n`).join('');
  return Buffer.from(`%PDF-1.4\n${body}trailer\n<</Root 1 0 R/Size ${objects.length + 1}>>\n%%EOF\n`);
}

export async function zipOf(files: Files) {
  const zip = new ZipStream();
  const whole = buffer(zip);
  for (const [name, content] of Object.entries(files))
    await promisify(zip.entry.bind(zip))(Buffer.from(content), { name });
  zip.finalize();
  return whole;
}

/** An entry of an mbox. */
export function mailWith(subject: string, body: string, files: Files) {
  const parts = Object.entries(files).map(
    ([name, content]) =>
      `Content-Type: application/octet-stream\nContent-Disposition: attachment; filename*=utf-8''${encodeURIComponent(name)}\n` +
      `Content-Transfer-Encoding: base64\n\n${Buffer.from(content).toString('base64').replace(/.{76}/g, '$&\n')}`,
  );
  return mboxEntry(
    { From: 'ada@example.org', Subject: subject, 'Content-Type': 'multipart/mixed; boundary=part' },
    `${[`\n${body}`, ...parts].map((part) => `--part\n${part}\n`).join('')}--part--`,
  );
}
