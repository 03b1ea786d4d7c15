import { createHash } from 'node:crypto';

/** Does not compress, so a second copy of it shows in a project's size. */
export function noise(seed: string, length: number) {
  return createHash('shake256', { outputLength: length }).update(seed).digest();
}

export function wrap(text: string, width = 76, newline = '\n') {
  return (text.match(new RegExp(`.{1,${width}}`, 'g')) ?? []).join(newline);
}

export function uuencode(bytes: Buffer, zero = '`') {
  const spell = (six: number) => (six === 0 ? zero : String.fromCharCode(0x20 + six));
  const alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const lines: string[] = [];
  for (let at = 0; at < bytes.length; at += 45) {
    const line = bytes.subarray(at, at + 45);
    const sixes = Array.from(line.toString('base64'), (letter) => Math.max(0, alphabet.indexOf(letter)));
    lines.push([line.length, ...sixes].map(spell).join(''));
  }
  return lines.join('\n');
}

export function attached(name: string, bytes: Buffer, type = 'application/octet-stream') {
  return `Content-Type: ${type}; name="${name}"\nContent-Transfer-Encoding: base64\n\n${wrap(bytes.toString('base64'))}`;
}

/** The subject is also its text and its boundary. */
export function letter(subject: string, parts: string[] = [], moreHeaders = '') {
  const body = [`\nAbout the ${subject}.`, ...parts].map((part) => `--${subject}\n${part}\n`).join('');
  return `From: ada@example.org\nTo: bo@example.org\nDate: Mon, 4 Mar 2024 10:00:00 +0000\nSubject: ${subject}\n${moreHeaders}Content-Type: multipart/mixed; boundary=${subject}\n\n${body}--${subject}--\n`;
}

/** What formats/format-1-attachments.skein was made from. */
export const KILN_MESSAGES = [
  letter('kiln', [attached('plan.bin', noise('plan', 3000))]),
  letter('glaze', [
    attached('plan.bin', noise('plan', 3000)),
    attached('recipe.txt', Buffer.from('feldspar')),
  ]),
  letter('forward', [
    `Content-Type: message/rfc822\n\n${letter('clay', [attached('pit.bin', noise('pit', 900))])}`,
  ]),
  letter('kiln', [attached('plan.bin', noise('plan', 3000))], 'Status: RO\n'),
];
export const KILN_MAILBOX = KILN_MESSAGES.map(
  (text) => `From ada@example.org Mon Mar  4 10:00:00 2024\n${text}\n`,
).join('');
