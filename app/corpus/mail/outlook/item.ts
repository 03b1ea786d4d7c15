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
import { isMessageFile, readMessage } from '../mime.ts';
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

export async function readOutlookItem(item: OutlookItem): Promise<Message> {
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

  const messageClass = await text(PROPERTY.messageClass);
  const other = OTHER_CLASSES.find(([pattern]) => pattern.test(messageClass));
  if (other) return { ...message, exclusion: `It is ${other[1]}, not mail.` };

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
  if (/\.SMIME\.MultipartSigned$/i.test(messageClass) && (await addSignedContent(message, item)))
    return message;
  await addAttachments(message, item, encodings.strings);
  return { ...message, ...(await bodyOf(properties, text, encodings.html)) };
}

/** Outlook keeps a signed message's body and attachments as MIME, in its only attachment. */
async function addSignedContent(message: Message, item: OutlookItem): Promise<boolean> {
  const signed = await (await item.attachments()).at(0)?.properties(PROPERTY.attachmentData);
  if (!signed) return false;
  const { text, html, attached, mail } = await readMessage(signed.bytes);
  Object.assign(message, { text, html, attached });
  message.mail.attachments = mail.attachments;
  return true;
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

async function addAttachments(message: Message, item: OutlookItem, encoding: string): Promise<void> {
  const nameIds = [PROPERTY.fileName, PROPERTY.shortFileName, PROPERTY.displayName];
  for (const attachment of await item.attachments()) {
    const { properties } = attachment;
    const names = await Promise.all(nameIds.map((id) => textOf(properties, id, encoding)));
    const name = names.find(Boolean) ?? 'unnamed attachment';
    message.mail.attachments.push(name);
    if ((await integerOf(properties, PROPERTY.attachmentMethod)) === EMBEDDED_MESSAGE) {
      message.attached.push(async () => readOutlookItem(await attachment.embedded()));
    } else if (/\.(eml|msg)$/i.test(name)) {
      const file = await properties(PROPERTY.attachmentData);
      if (file && isMessageFile(name, file.bytes)) message.attached.push(() => readMessage(file.bytes));
    }
  }
}
