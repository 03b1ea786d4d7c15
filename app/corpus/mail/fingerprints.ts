import { hash } from 'node:crypto';
import type { Party } from '../../protocol/records.ts';
import { crc32 } from 'node:zlib';
import type { MailDetails } from '../../protocol/records.ts';
import type { Message } from './message.ts';
import { HOUR } from './shifts.ts';

const DIGEST_LENGTH = 24;
const OPENING_LETTERS = 256;

type Content = Pick<Message, 'title' | 'text' | 'date' | 'parties' | 'mail'>;

/**
 * The first digest is of the content alone, because an archive may give each copy its own Message-ID, or
 * none. The second is for a copy that a list or another mail program changed on its way: it needs the
 * Message-ID and enough of the content that a different message with a reused id stays apart.
 */
export function fingerprintsOf(message: Content, addressing = addressingOf(message)): string[] {
  // A date that a server or a mailbox gave differs from copy to copy.
  const isBorrowed = message.mail.marks?.some((mark) => mark.startsWith('date-from'));
  return fingerprintsAt(message, [isBorrowed ? null : message.date], addressing)[0];
}

/** The fingerprints that the message would have under each of these dates. */
export function fingerprintsAt(
  { title, text, mail }: Content,
  dates: (number | null)[],
  addressing: string,
): string[][] {
  const body = withoutSpace(text);
  const subject = mail.messageId && lettersOf(title.replace(/\[[^[\]]*\]/g, ''));
  const opening = mail.messageId && openingOf(text);
  return dates.map((date) => {
    const when = date === null ? mail.messageId : Math.floor(date / 1000);
    const heading = [when, addressing, title, mail.attachments.toSorted().join(), ''].join('\n');
    const content = hash('sha256', Buffer.concat([Buffer.from(heading), body])).slice(0, DIGEST_LENGTH);
    if (!mail.messageId) return [content];
    const parts = [mail.messageId, date && Math.floor(date / HOUR), subject, opening];
    return [content, hash('sha256', parts.join('\n')).slice(0, DIGEST_LENGTH)];
  });
}

function openingOf(text: string): string {
  // Links and pictures are spelled differently by each conversion from HTML.
  const plain = text.slice(0, 4 * OPENING_LETTERS).replace(/<[^<>]*>|\[[^[\]]*\]/g, '');
  const enough = 1.5 * OPENING_LETTERS;
  const letters = lettersOf(plain.slice(0, enough));
  const further = letters.length < OPENING_LETTERS ? lettersOf(plain.slice(enough)) : '';
  return (letters + further).slice(0, OPENING_LETTERS);
}

/** Equal for messages that differ at most in their Date and Message-ID. */
export function timelessDigest(message: Content): string {
  return fingerprintsAt(message, [0], addressingOf(message))[0][0];
}

export function addressingOf({ parties }: Content): string {
  // Only the sender's copy shows Bcc.
  return onceEach(parties.filter(({ role }) => role !== 'bcc'))
    .map(({ role, address, name }) => (role === 'from' ? '>' : '') + (address || name))
    .sort()
    .join();
}

/** Someone in both To and Cc counts once. */
function onceEach(parties: Party[]): Party[] {
  if (!parties.some(({ role }) => role === 'cc')) return parties;
  const inTo = new Set(parties.map(({ role, address, name }) => role === 'to' && (address || name)));
  return parties.filter(({ role, address, name }) => role !== 'cc' || !inTo.has(address || name));
}

/** Tells apart files of one name. Mail programs change a text file's line ends, and may leave a file's bytes out. */
export function noteAttachmentDigest(mail: MailDetails, name: string, bytes: Buffer): void {
  if (bytes.length === 0) return;
  const content = bytes.includes(0) ? bytes : withoutSpace(bytes);
  (mail.attachmentDigests ??= []).push([name, `${content.length} ${crc32(content)}`]);
}

export function lettersOf(text: string): string {
  return text.replace(/[^0-9A-Za-z\u00c0-\u1fff\u3040-\uffff]+/g, '');
}

/** Copies are wrapped at different widths. A loop over bytes is several times faster here than a pattern. */
function withoutSpace(text: string | Buffer): Buffer {
  const bytes = Buffer.from(text);
  let length = 0;
  for (let at = 0, end = bytes.length; at < end; at++) {
    const byte = bytes[at];
    bytes[length] = byte;
    // One where byte > 0x20. A branch here is mispredicted at every word.
    length += (0x20 - byte) >>> 31;
  }
  return bytes.subarray(0, length);
}
