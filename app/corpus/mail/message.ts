import { addMark } from './marks.ts';
import type { DocumentRecord, MailDetails } from '../../protocol/records.ts';
import { STRAY_FIELD } from './broken-headers.ts';
import { parseMailDate } from './dates.ts';
import { decodeWords } from './encoded-words.ts';
import type { Headers } from './headers.ts';
import { partiesOf } from './parties.ts';
import type { Part, Parts, Received } from './parts.ts';

/** A message in any format, before it has an id. */
export interface Message extends Omit<
  DocumentRecord,
  'kind' | 'id' | 'fingerprints' | 'cites' | 'files' | 'original'
> {
  mail: MailDetails;
  /** In step with `mail.attachments`; undefined where only the name is known. */
  files: (Part | undefined)[];
  /** The files that stand in its own bytes, wrappers included. */
  parts: Parts;
  received?: Received;
  /** The messages attached to it, each read only when asked for, so that one's fault stays its own. */
  attached: (() => Promise<Message>)[];
  /** The body inside a signature or a winmail.dat, where there is one outside it too. */
  wrappedBody?: Body;
  /** The mailbox that the message itself names. */
  archive?: { custodian: string; folder?: string };
  /** Exchange address and internet address. */
  aliases?: [string, string][];
  /** Why it is left out, where it is a contact card or the like. */
  exclusion?: string;
}

export type Body = Pick<Message, 'text' | 'html'>;

/** What the headers tell; the body and the attachments are the caller's to fill in. */
export function messageFromHeaders(headers: Headers): Message {
  const first = (name: string): string => headers.get(name)?.[0] ?? '';

  // Outlook's "save as text" has Sent in the place of Date.
  const written = first('date') || first('sent');
  const date = parseMailDate(written);
  const fields: Record<string, string> = {};
  if (written && date?.zoneOffset === undefined) fields['Date as written'] = written;
  if (first('x-gmail-labels')) fields['Gmail labels'] = gmailLabels(first('x-gmail-labels')).join('; ');
  const custodian = first('x-origin').toLowerCase();
  const stray = headers.get(STRAY_FIELD);
  if (stray) fields['Stray header lines'] = stray.join(' ');
  const message: Message = {
    title: '',
    text: '',
    date: date?.time ?? null,
    parties: partiesOf(headers),
    fields,
    mail: {
      messageId: messageIds(first('message-id'))[0],
      references: referencesOf(first('references'), first('in-reply-to')),
      providerThread: first('x-gm-thrid') || conversationOf(Buffer.from(first('thread-index'), 'base64')),
      listId: first('list-id')
        ? (bracketed(first('list-id'))[0] ?? first('list-id')).toLowerCase()
        : undefined,
      automatic: isAutomatic(first) || undefined,
      unsubscribe: isMailing(first) || undefined,
      zoneOffset: date?.zoneOffset,
      attachments: [],
    },
    exportedAs: decodeWords(first('x-skein-id')) || undefined,
    files: [],
    parts: [],
    attached: [],
    archive: custodian ? { custodian, folder: first('x-folder').split('\\').at(-1) || undefined } : undefined,
  };
  const decoded = (name: string): string => decodeWords(first(name), (mark) => addMark(message.mail, mark));
  message.title = decoded('subject').replace(/\s+/g, ' ').trim();
  // Each server puts its line on top, and ends it with the time.
  for (const line of date ? [] : (headers.get('received') ?? []).toReversed())
    borrowDate(message, line.slice(line.lastIndexOf(';') + 1), 'date-from-received');
  return message;
}

/** Gives an undated message the date of another line, and says so. */
export function borrowDate(
  message: Message,
  written: string,
  mark: 'date-from-received' | 'date-from-separator',
): void {
  const date = message.date === null && parseMailDate(written);
  if (!date) return;
  message.date = date.time;
  addMark(message.mail, mark);
}

function bracketed(value: string): string[] {
  return (value.match(/<[^<>]+>/g) ?? []).map((id) => id.slice(1, -1).replace(/\s/g, '')).filter(Boolean);
}

/** The ids in angle brackets, or the value itself where it is one id without them. */
export function messageIds(value: string): string[] {
  return /^[^\s<>]+$/.test(value) ? [value] : bracketed(value);
}

export function referencesOf(references: string, inReplyTo: string): string[] {
  const parent = messageIds(inReplyTo).slice(0, 1);
  return [...new Set(messageIds(references))].filter((id) => id !== parent[0]).concat(parent);
}

/** The first 22 bytes of Outlook's conversation index name the conversation; each reply appends five. */
export function conversationOf(index: Buffer): string | undefined {
  return index.length >= 22 ? index.toString('base64', 0, 22) : undefined;
}

/** Comma-separated, with quotes around a label that has a comma. */
function gmailLabels(value: string): string[] {
  const labels = decodeWords(value).match(/"[^"]*"|[^,"]+/g) ?? [];
  return labels.map((label) => label.replaceAll('"', '').trim()).filter(Boolean);
}

function isAutomatic(first: (name: string) => string): boolean {
  // Discussion lists also mark their members' posts as bulk.
  const isDiscussion = first('list-post') !== '' || first('list-id') !== '' || first('mailing-list') !== '';
  return (
    /^auto-/i.test(first('auto-submitted')) ||
    (!isDiscussion && /^(bulk|junk|auto_reply)/i.test(first('precedence'))) ||
    /^multipart\/report/i.test(first('content-type')) ||
    first('x-autoreply') !== '' ||
    first('return-path') === '<>'
  );
}

/** Discussion lists offer to unsubscribe too, and say where to post. */
function isMailing(first: (name: string) => string): boolean {
  return (
    first('list-unsubscribe') !== '' && !/mailto:/i.test(first('list-post')) && first('mailing-list') === ''
  );
}
