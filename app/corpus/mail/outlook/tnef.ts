import { SkeinError } from '../../../protocol/errors.ts';
import type { Message } from '../message.ts';
import { readOutlookContent } from './item.ts';
import { type OutlookItem, type Properties, PROPERTY, PROPERTY_TYPE } from './properties.ts';

/* winmail.dat, by [MS-OXTNEF], is one more way to store an Outlook item's properties. */

type Values = Map<number, { type: number; bytes: Buffer }>;

// prettier-ignore
const ATTRIBUTE = {
  subject: 0x8004, body: 0x800c, attachmentData: 0x800f, attachmentTitle: 0x8010, attachmentStart: 0x9002,
  messageProperties: 0x9003, recipients: 0x9004, attachmentProperties: 0x9005, codePage: 0x9007,
} as const;
/** Older attributes, which count where the property itself is absent. */
const AS_PROPERTY: Partial<Record<number, [id: number, type: number]>> = {
  [ATTRIBUTE.subject]: [PROPERTY.subject, PROPERTY_TYPE.ansi],
  [ATTRIBUTE.body]: [PROPERTY.body, PROPERTY_TYPE.ansi],
  [ATTRIBUTE.attachmentData]: [PROPERTY.attachmentData, 0x102],
  [ATTRIBUTE.attachmentTitle]: [PROPERTY.shortFileName, PROPERTY_TYPE.ansi],
  [ATTRIBUTE.codePage]: [PROPERTY.messageCodePage, PROPERTY_TYPE.integer],
};
/** Bytes by property type, with padding. Values of the other types state their length. */
// prettier-ignore
const FIXED_SIZES: Partial<Record<number, number>> = {
  0x01: 4, 0x02: 4, 0x03: 4, 0x04: 4, 0x05: 8, 0x06: 8, 0x07: 8, 0x0a: 4, 0x0b: 4, 0x14: 8, 0x40: 8, 0x48: 16,
};
const MULTIPLE = 0x1000;
const FIRST_NAMED = 0x8000;
const GUID_BYTES = 16;
const ATTACHMENT_LEVEL = 2;
/** Level, id, length and checksum. */
const EMPTY_ATTRIBUTE_BYTES = 11;

class Cursor {
  rest: Buffer;

  constructor(bytes: Buffer) {
    this.rest = bytes;
  }

  take(length: number): Buffer {
    if (length > this.rest.length) throw new SkeinError('input', 'The winmail.dat is cut short or damaged.');
    const taken = this.rest.subarray(0, length);
    this.rest = this.rest.subarray(length);
    return taken;
  }

  integer(size = 4): number {
    return this.take(size).readUIntLE(0, size);
  }

  padded(): Buffer {
    const bytes = this.take(this.integer());
    this.rest = this.rest.subarray(-bytes.length & 3);
    return bytes;
  }
}

export function readTnef(bytes: Buffer, depth: number): Promise<Message> {
  return readOutlookContent(itemIn(bytes), depth);
}

function itemIn(bytes: Buffer): OutlookItem {
  const message: Values = new Map();
  const recipients: Values[] = [];
  const attachments: Values[] = [];
  const file = new Cursor(bytes.subarray(6));
  while (file.rest.length >= EMPTY_ATTRIBUTE_BYTES && file.rest[0] !== 0) {
    const level = file.integer(1);
    const id = file.integer() & 0xffff;
    const data = new Cursor(file.take(file.integer()));
    // The checksum, which may be missing from the last attribute.
    file.rest = file.rest.subarray(2);
    if (id === ATTRIBUTE.attachmentStart) attachments.push(new Map());
    const values = level === ATTACHMENT_LEVEL ? attachments.at(-1) : message;
    if (!values) continue;
    const property = AS_PROPERTY[id];
    if (property && !values.has(property[0]))
      values.set(property[0], { type: property[1], bytes: data.rest });
    if (id === ATTRIBUTE.messageProperties || id === ATTRIBUTE.attachmentProperties) readList(data, values);
    if (id === ATTRIBUTE.recipients) {
      for (let rows = data.integer(); rows > 0; rows--) recipients.push(readList(data, new Map()));
    }
  }
  return {
    properties: lookUp(message),
    recipients: () => Promise.resolve(recipients.map(lookUp)),
    attachments: () =>
      Promise.resolve(
        attachments.map((values) => ({
          properties: lookUp(values),
          embedded: () => Promise.try(attachedIn, values),
        })),
      ),
  };
}

function attachedIn(attachment: Values): OutlookItem {
  const data = attachment.get(PROPERTY.attachmentData);
  if (!data) throw new SkeinError('input', 'The file does not hold the attached message.');
  return itemIn(data.bytes.subarray(GUID_BYTES));
}

function readList(data: Cursor, values: Values): Values {
  for (let left = data.integer(); left > 0; left--) {
    const type = data.integer(2);
    const id = data.integer(2);
    if (id >= FIRST_NAMED) {
      data.take(GUID_BYTES);
      if (data.integer() === 0) data.take(4);
      else data.padded();
    }
    const size = FIXED_SIZES[type & ~MULTIPLE];
    for (let count = size && !(type & MULTIPLE) ? 1 : data.integer(); count > 0; count--) {
      values.set(id, { type, bytes: size ? data.take(size) : data.padded() });
    }
  }
  return values;
}

function lookUp(values: Values): Properties {
  return (id) => Promise.resolve(values.get(id));
}
