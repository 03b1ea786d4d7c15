import { createHash, hash } from 'node:crypto';
import type { Message } from './message.ts';

const DIGEST_LENGTH = 24;
const OPENING_LETTERS = 256;
const HOUR = 3_600_000;

/**
 * The first digest is of the content alone, because an archive may give each copy its own Message-ID, or
 * none. The second is for a copy that a list or another mail program changed on its way: it needs the
 * Message-ID and enough of the content that a different message with a reused id stays apart.
 */
export function fingerprintsOf(message: Message): string[] {
  const { title, text, date, mail } = message;
  const content = contentDigest(message);
  if (!mail.messageId) return [content];
  const subject = lettersOf(title.replace(/\[[^[\]]*\]/g, ''));
  // Links and pictures are spelled differently by each conversion from HTML.
  const opening = lettersOf(text.slice(0, 4 * OPENING_LETTERS).replace(/<[^<>]*>|\[[^[\]]*\]/g, ''));
  const parts = [mail.messageId, date && Math.floor(date / HOUR), subject, opening.slice(0, OPENING_LETTERS)];
  return [content, hash('sha256', parts.join('\n')).slice(0, DIGEST_LENGTH)];
}

function contentDigest({ title, text, date, parties, mail }: Message): string {
  // Only the sender's copy shows Bcc.
  const people = parties
    .filter(({ role }) => role !== 'bcc')
    .map(({ role, address, name }) => (role === 'from' ? '>' : '') + (address || name));
  const when = date === null ? mail.messageId : Math.floor(date / 1000);
  return createHash('sha256')
    .update([when, people.sort().join(), title, mail.attachments.toSorted().join(), ''].join('\n'))
    .update(withoutSpace(text))
    .digest('hex')
    .slice(0, DIGEST_LENGTH);
}

function lettersOf(text: string): string {
  return text.replace(/[^0-9A-Za-z\u00c0-\u1fff\u3040-\uffff]+/g, '');
}

/** Copies are wrapped at different widths. A loop over bytes is several times faster here than a pattern. */
function withoutSpace(text: string): Buffer {
  const bytes = Buffer.from(text);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    bytes[length] = byte;
    // One where byte > 0x20. A branch here is mispredicted at every word.
    length += (0x20 - byte) >>> 31;
  }
  return bytes.subarray(0, length);
}
