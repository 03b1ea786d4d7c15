import { MAX_MESSAGE_BYTES } from '../../../protocol/limits.ts';
import { addFile, addSigned, HOLDS_MAIL, listFile } from '../attachments.ts';
import { mendHeaders } from '../broken-headers.ts';
import { isRealTime } from '../dates.ts';
import { readHeaders } from '../headers.ts';
import {
  type Body,
  conversationOf,
  type Message,
  messageFromHeaders,
  messageIds,
  referencesOf,
} from '../message.ts';
import { createPart } from '../parts.ts';
import { peopleOf } from './people.ts';
import {
  encodingsOf,
  integerOf,
  type OutlookItem,
  type Properties,
  PROPERTY,
  textOf,
  timeOf,
} from './properties.ts';

type Text = (id: number) => Promise<string>;

const EMBEDDED_MESSAGE = 5;
/** The type of a file's bytes. Those of an embedded OLE object are only a reference. */
const BINARY = 0x102;

/** Any other class is mail, meeting requests, delivery reports and an organisation's own forms included. */
const OTHER_CLASSES: [RegExp, string][] = [
  [/^IPM\.(Contact|AbchPerson)\b/i, 'a contact'],
  [/^IPM\.DistList\b/i, 'a contact group'],
  [/^IPM\.(Appointment\b|OLE\.CLASS)/i, 'a calendar item'],
  [/^IPM\.Task\b/i, 'a task'],
  [/^IPM\.StickyNote\b/i, 'a note'],
  [/^IPM\.Activity\b/i, 'a journal entry'],
  [/^IPM\.(Configuration|Microsoft|Rule)/i, "one of Outlook's own settings"],
];

/** An item that is not mail comes with its `exclusion`, and is read only with `anyClass`. */
export async function readOutlookItem(item: OutlookItem, depth = 0, anyClass = false): Promise<Message> {
  const { properties } = item;
  const encodings = await encodingsOf(properties);
  const text: Text = (id) => textOf(properties, id, encodings.strings);
  const transport = (await text(PROPERTY.transportHeaders)).replace(
    /^Microsoft Mail Internet Headers.*\n/,
    '',
  );
  const { headers } = readHeaders(mendHeaders(Buffer.from(transport.trimStart())).toString());
  const ownDate = await dateOf(properties);
  if (ownDate !== null) headers.delete('received');
  const message = messageFromHeaders(headers);

  if (headers.size > 0) message.received = { form: 'headers', bytes: Buffer.from(transport.trimStart()) };

  const messageClass = await text(PROPERTY.messageClass);
  const other = OTHER_CLASSES.find(([pattern]) => pattern.test(messageClass));
  if (other) message.exclusion = `It is ${other[1]}, not mail.`;
  if (other && !anyClass) return message;

  const subject = await text(PROPERTY.subject);
  // A PST may put a mark and the length of the "RE: " before the subject.
  message.title =
    subject
      .slice(subject.startsWith('\x01') ? 2 : 0)
      .replace(/\s+/g, ' ')
      .trim() || message.title;
  message.date ??= ownDate;
  await addThread(message, properties, text);
  Object.assign(message, await peopleOf(item, encodings.strings, message.parties));
  await addBodyAndFiles(message, item, encodings, depth);
  return message;
}

/** The body and files alone, for an item whose headers stand elsewhere. */
export async function readOutlookContent(item: OutlookItem, depth: number): Promise<Message> {
  const message = messageFromHeaders(new Map());
  await addBodyAndFiles(message, item, await encodingsOf(item.properties), depth);
  return message;
}

async function addBodyAndFiles(
  message: Message,
  item: OutlookItem,
  encodings: { strings: string; html: string },
  depth: number,
): Promise<void> {
  const text: Text = (id) => textOf(item.properties, id, encodings.strings);
  const messageClass = await text(PROPERTY.messageClass);
  // Outlook keeps the body and files of a signed or encrypted message in its only attachment.
  const secured = /\.SMIME(\.MultipartSigned)?$/i.test(messageClass)
    ? await (await item.attachments()).at(0)?.properties(PROPERTY.attachmentData)
    : undefined;
  if (secured && /Signed$/i.test(messageClass)) {
    message.parts.push(await addSigned(message, secured.bytes, depth + 1));
    return;
  }
  Object.assign(message, await bodyOf(item.properties, text, encodings.html));
  await addAttachments(message, item, encodings.strings, depth, secured && 'application/pkcs7-mime');
}

async function dateOf(properties: Properties): Promise<number | null> {
  const times = [
    await timeOf(properties, PROPERTY.submitTime),
    await timeOf(properties, PROPERTY.deliveryTime),
  ];
  return times.find((time) => time !== undefined && isRealTime(time)) ?? null;
}

async function addThread({ mail }: Message, properties: Properties, text: Text): Promise<void> {
  mail.messageId ??= messageIds(await text(PROPERTY.messageId))[0];
  if (mail.references.length === 0) {
    mail.references = referencesOf(await text(PROPERTY.references), await text(PROPERTY.inReplyTo));
  }
  const index = await properties(PROPERTY.conversationIndex);
  mail.providerThread ??= index && conversationOf(index.bytes);
}

async function bodyOf(properties: Properties, read: Text, htmlEncoding: string): Promise<Body> {
  const text = await read(PROPERTY.body);
  const html = (await textOf(properties, PROPERTY.html, htmlEncoding)) || undefined;
  const rtf = html || text.trim() ? undefined : await properties(PROPERTY.compressedRtf);
  return rtf?.bytes.length ? (await import('./rtf.ts')).readCompressedRtf(rtf.bytes) : { text, html };
}

async function addAttachments(
  message: Message,
  item: OutlookItem,
  encoding: string,
  depth: number,
  type?: string,
): Promise<void> {
  const nameIds = [PROPERTY.fileName, PROPERTY.shortFileName, PROPERTY.displayName];
  let room = MAX_MESSAGE_BYTES;
  for (const attachment of await item.attachments()) {
    const { properties } = attachment;
    const names = await Promise.all(nameIds.map((id) => textOf(properties, id, encoding)));
    const name = names.find(Boolean) ?? 'unnamed attachment';
    if ((await integerOf(properties, PROPERTY.attachmentMethod)) === EMBEDDED_MESSAGE) {
      listFile(message, name);
      message.attached.push(async () => {
        const embedded = await readOutlookItem(await attachment.embedded());
        message.parts.push(embedded.parts);
        return embedded;
      });
    } else if (type || HOLDS_MAIL.test(name)) {
      const file = await properties(PROPERTY.attachmentData);
      await addFile(message, { name, type, bytes: file?.bytes ?? Buffer.alloc(0) }, depth);
    } else {
      const bytes = await readFile(properties, room);
      room -= bytes?.length ?? 0;
      listFile(message, name, bytes && createPart(bytes));
    }
  }
}

/** A file that is damaged or larger than `limit` costs only itself. */
async function readFile(properties: Properties, limit: number): Promise<Buffer | undefined> {
  if (((await integerOf(properties, PROPERTY.attachmentSize)) ?? 0) > limit) return undefined;
  const file = await properties(PROPERTY.attachmentData).catch(() => undefined);
  return file?.type === BINARY && file.bytes.length <= limit ? file.bytes : undefined;
}
