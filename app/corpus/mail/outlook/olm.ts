// Outlook for Mac's archive is a zip, with an XML file for each message and one for each calendar or address book.

import { createReadStream } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { SaxesParser } from 'saxes';
import { SkeinError } from '../../../protocol/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../../protocol/limits.ts';
import type { Role } from '../../../protocol/records.ts';
import type { Chunks, Content } from '../../sources/content.ts';
import { listFile } from '../attachments.ts';
import { entriesOf } from '../entries.ts';
import type { Item } from '../items.ts';
import { custodianOfStore, type Mailbox } from '../mailbox.ts';
import { type Body, conversationOf, type Message, messageIds, referencesOf } from '../message.ts';
import { createParty, distinctParties } from '../parties.ts';
import { createPart } from '../parts.ts';

const MESSAGES_FOLDER = 'com.microsoft.__Messages';
const ATTACHMENTS_FOLDER = 'com.microsoft.__Attachments';
const MARKUP = /<(?:html|body|div|p|br|span|font|table|meta)[\s/>]/i;
const OTHER_ITEMS: Record<string, string> = {
  appointment: 'a calendar item',
  contact: 'a contact',
  group: 'a contact list',
  note: 'a note',
  task: 'a task',
};

/** The text of a child of an item, and the attributes of each element inside that child. */
interface Property {
  text: string;
  entries: Record<string, string | undefined>[];
}

interface OlmItem {
  kind: string;
  properties: Map<string, Property>;
}

async function* itemsOf(content: Content): AsyncIterable<OlmItem> {
  const parser = new SaxesParser();
  const ready: OlmItem[] = [];
  let properties = new Map<string, Property>();
  let property: Property | undefined;
  let depth = 0;
  // Outlook writes the control characters of a message as they are, which XML forbids.
  parser.on('error', (cause) => {
    if (!/disallowed character|malformed character entity/.test(cause.message))
      throw new SkeinError('input', 'The file is cut short or damaged.', { cause });
  });
  parser.on('opentag', ({ name, attributes }) => {
    depth++;
    if (depth === 2) properties = new Map();
    else if (depth === 3) properties.set(name, (property = { text: '', entries: [] }));
    else property?.entries.push(attributes);
  });
  for (const event of ['text', 'cdata'] as const) {
    parser.on(event, (text) => {
      if (property) property.text += text;
    });
  }
  parser.on('closetag', ({ name }) => {
    if (depth === 2) ready.push({ kind: name, properties });
    if (depth-- === 3) property = undefined;
  });
  for await (const text of content.open().setEncoding('utf8') as AsyncIterable<string>) {
    parser.write(text);
    yield* ready.splice(0);
  }
  parser.close();
}

/** Either property may hold either form. */
function bodyOf(plain: string, rich: string): Body {
  const html = [rich, plain].find((body) => MARKUP.test(body));
  const isPlain = plain !== html && !(plain.startsWith('<') && MARKUP.test(plain));
  return { text: html === undefined ? plain || rich : isPlain ? plain : '', html };
}

/** Times are in UTC, and do not say so. */
function timeOf(written: string): number | undefined {
  const time = Date.parse(/T[\d:.]+$/.test(written) ? `${written}Z` : written);
  return Number.isNaN(time) ? undefined : time;
}

function messageOf({ properties }: OlmItem): Message {
  const property = (name: string): Property =>
    properties.get(`OPFMessageCopy${name}`) ?? { text: '', entries: [] };
  const text = (name: string): string => property(name).text.replace(/\r\n?/g, '\n').trim();
  const lists: [Role, string][] = [
    ['from', 'FromAddresses'],
    ['from', 'SenderAddress'],
    ['to', 'ToAddresses'],
    ['cc', 'CCAddresses'],
    ['bcc', 'BCCAddresses'],
  ];
  const parties = lists.flatMap(([role, name]) =>
    property(name).entries.map((entry) =>
      createParty(role, entry.OPFContactEmailAddressAddress ?? '', entry.OPFContactEmailAddressName ?? ''),
    ),
  );
  return {
    title: text('Subject').replace(/\s+/g, ' '),
    ...bodyOf(text('Body'), text('HTMLBody')),
    date: timeOf(text('SentTime')) ?? timeOf(text('ReceivedTime')) ?? null,
    parties: distinctParties(parties.filter(({ address, name }) => address || name)),
    fields: {},
    mail: {
      messageId: messageIds(text('MessageID'))[0],
      references: referencesOf(text('References'), text('InReplyTo')),
      providerThread: conversationOf(Buffer.from(text('ThreadIndex'), 'base64')),
      attachments: [],
    },
    files: [],
    parts: [],
    attached: [],
  };
}

async function readOlmMessage(item: OlmItem, content: Content): Promise<Message> {
  const message = messageOf(item);
  let room = MAX_MESSAGE_BYTES;
  for (const entry of item.properties.get('OPFMessageCopyAttachmentList')?.entries ?? []) {
    const name = entry.OPFAttachmentName ?? `unnamed ${entry.OPFAttachmentContentType ?? 'file'}`;
    // A file that is missing, damaged or too large costs only itself.
    const bytes = await readAttachment(content, entry.OPFAttachmentURL ?? '', room).catch(() => undefined);
    room -= bytes?.length ?? 0;
    listFile(message, name, bytes && createPart(bytes));
  }
  return message;
}

/** `url` is its path in the archive. Where that was unpacked, only the folder beside the message is looked into. */
async function readAttachment(content: Content, url: string, limit: number): Promise<Buffer | undefined> {
  const chunks = content.otherMember
    ? content.otherMember(url)
    : await openOnDisk(join(dirname(content.path), ATTACHMENTS_FOLDER, basename(url)));
  const parts: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks ?? []) {
    if ((length += chunk.length) > limit) return undefined;
    parts.push(chunk);
  }
  return Buffer.concat(parts);
}

async function openOnDisk(path: string): Promise<Chunks | undefined> {
  return (await lstat(path)).isFile() ? createReadStream(path) : undefined;
}

/** As in `stone-a.olm/Accounts/ada@example.org/com.microsoft.__Messages/Inbox/message_00000.xml`. */
function mailboxIn(trail: string[]): Mailbox {
  const root = trail.findLastIndex(
    (name, at) => /^(?:Accounts|Local)$/.test(name) && !trail.slice(0, at).includes(MESSAGES_FOLDER),
  );
  const messages = trail.indexOf(MESSAGES_FOLDER);
  return {
    custodian: custodianOfStore(trail.slice(0, root < 0 ? 1 : root)),
    folder: trail.slice(messages < 0 ? root + 2 : messages + 1, -1).join('/') || undefined,
  };
}

export async function* readOlm(content: Content): AsyncIterable<Item> {
  const mailbox = mailboxIn(content.trail);
  let count = 0;
  for await (const item of itemsOf(content)) {
    const isMail = item.kind === 'email';
    const origin = {
      source: content.path,
      position: `${isMail ? 'message' : 'item'} ${++count}`,
      ...mailbox,
    };
    if (isMail) yield* await entriesOf(() => readOlmMessage(item, content), origin);
    else
      yield {
        type: 'excluded',
        origin,
        reason: `It is ${OTHER_ITEMS[item.kind] ?? 'an Outlook item'}, not mail.`,
      };
  }
}
