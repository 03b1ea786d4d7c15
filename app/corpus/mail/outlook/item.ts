import { isRealTime } from '../dates.ts';
import { readHeaders } from '../headers.ts';
import { conversationOf, type Message, messageFromHeaders, messageIds, referencesOf } from '../message.ts';
import { isMessageFile, readMessage } from '../mime.ts';
import { peopleOf } from './people.ts';
import {
  encodingsOf,
  integerOf,
  type OutlookItem,
  type Properties,
  property,
  textOf,
  timeOf,
} from './properties.ts';

type Text = (id: number) => Promise<string>;

const embeddedMessage = 5;

/** Any other class is mail, meeting requests, delivery reports and an organisation's own forms included. */
const otherClasses: [RegExp, string][] = [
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
  const transport = (await text(property.transportHeaders)).replace(
    /^Microsoft Mail Internet Headers.*\n/,
    '',
  );
  const message = messageFromHeaders(readHeaders(transport.trimStart()).headers);

  const messageClass = await text(property.messageClass);
  const other = otherClasses.find(([pattern]) => pattern.test(messageClass));
  if (other) return { ...message, exclusion: `It is ${other[1]}, not mail.` };

  const subject = await text(property.subject);
  // A PST may put a mark and the length of the "RE: " before the subject.
  message.title =
    subject
      .slice(subject.startsWith('\x01') ? 2 : 0)
      .replace(/\s+/g, ' ')
      .trim() || message.title;
  message.date ??= await dateOf(properties);
  await addThread(message, properties, text);
  await addAttachments(message, item, encodings.strings);
  return {
    ...message,
    ...(await peopleOf(item, encodings.strings, message.parties)),
    ...(await bodyOf(properties, text, encodings.html)),
  };
}

async function dateOf(properties: Properties): Promise<number | null> {
  const times = [
    await timeOf(properties, property.submitTime),
    await timeOf(properties, property.deliveryTime),
  ];
  return times.find((time) => time !== undefined && isRealTime(time)) ?? null;
}

async function addThread({ mail }: Message, properties: Properties, text: Text): Promise<void> {
  mail.messageId ??= messageIds(await text(property.messageId))[0];
  if (mail.references.length === 0) {
    mail.references = referencesOf(await text(property.references), await text(property.inReplyTo));
  }
  const index = await properties(property.conversationIndex);
  mail.providerThread ??= index && conversationOf(index.bytes);
}

async function bodyOf(
  properties: Properties,
  read: Text,
  htmlEncoding: string,
): Promise<Pick<Message, 'text' | 'html'>> {
  const text = await read(property.body);
  const html = (await textOf(properties, property.html, htmlEncoding)) || undefined;
  const rtf = html || text.trim() ? undefined : await properties(property.compressedRtf);
  return rtf?.bytes.length ? (await import('./rtf.ts')).readRtfBody(rtf.bytes) : { text, html };
}

async function addAttachments(message: Message, item: OutlookItem, encoding: string): Promise<void> {
  const nameIds = [property.fileName, property.shortFileName, property.displayName];
  for (const attachment of await item.attachments()) {
    const { properties } = attachment;
    const names = await Promise.all(nameIds.map((id) => textOf(properties, id, encoding)));
    const name = names.find(Boolean) ?? 'unnamed attachment';
    message.mail.attachments.push(name);
    if ((await integerOf(properties, property.attachmentMethod)) === embeddedMessage) {
      message.attached.push(async () => readOutlookItem(await attachment.embedded()));
    } else if (/\.(eml|msg)$/i.test(name)) {
      const file = await properties(property.attachmentData);
      if (file && isMessageFile(name, file.bytes)) message.attached.push(() => readMessage(file.bytes));
    }
  }
}
