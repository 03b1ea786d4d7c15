import { decodeText } from '../charsets.ts';

/** MAPI property ids, from [MS-OXPROPS]. */
export const PROPERTY = {
  messageClass: 0x001a,
  subject: 0x0037,
  submitTime: 0x0039,
  representedName: 0x0042,
  representedAddress: 0x0065,
  conversationIndex: 0x0071,
  transportHeaders: 0x007d,
  recipientType: 0x0c15,
  senderName: 0x0c1a,
  senderAddress: 0x0c1f,
  deliveryTime: 0x0e06,
  body: 0x1000,
  compressedRtf: 0x1009,
  html: 0x1013,
  messageId: 0x1035,
  references: 0x1039,
  inReplyTo: 0x1042,
  displayName: 0x3001,
  address: 0x3003,
  topFolder: 0x35e0,
  contentCount: 0x3602,
  attachmentSize: 0x0e20,
  attachmentData: 0x3701,
  shortFileName: 0x3704,
  attachmentMethod: 0x3705,
  fileName: 0x3707,
  smtpAddress: 0x39fe,
  internetCodePage: 0x3fde,
  locale: 0x3ff1,
  messageCodePage: 0x3ffd,
  senderSmtpAddress: 0x5d01,
  representedSmtpAddress: 0x5d02,
  rowId: 0x67f2,
} as const;

export const PROPERTY_TYPE = { integer: 0x03, ansi: 0x1e, unicode: 0x1f, time: 0x40 } as const;

export type Properties = (id: number) => Promise<{ type: number; bytes: Buffer } | undefined>;

/** A message as MSG and PST files both store it. */
export interface OutlookItem {
  properties: Properties;
  recipients(): Promise<Properties[]>;
  attachments(): Promise<OutlookAttachment[]>;
}

export interface OutlookAttachment {
  properties: Properties;
  embedded(): Promise<OutlookItem>;
}

export async function integerOf(properties: Properties, id: number): Promise<number | undefined> {
  const value = await properties(id);
  return value?.type === PROPERTY_TYPE.integer ? value.bytes.readInt32LE(0) : undefined;
}

/** Milliseconds since 1970, from Windows' count of 100 ns since 1601. */
export async function timeOf(properties: Properties, id: number): Promise<number | undefined> {
  const value = await properties(id);
  if (value?.type !== PROPERTY_TYPE.time || value.bytes.length < 8) return undefined;
  return Number(value.bytes.readBigUInt64LE(0) / 10_000n) - 11_644_473_600_000;
}

/** `encoding` is that of the item's 8-bit strings. */
export async function textOf(properties: Properties, id: number, encoding = 'cp1252'): Promise<string> {
  const value = await properties(id);
  if (!value) return '';
  const text =
    value.type === PROPERTY_TYPE.unicode
      ? value.bytes.toString('utf16le')
      : decodeText(value.bytes, encoding);
  return text.replaceAll('\0', '').replaceAll('\r\n', '\n');
}

/** The Windows code page in which Outlook stores a message that travelled in another. */
// prettier-ignore
const STORED_CODE_PAGES: Record<number, number> = {
  20866: 1251, 21866: 1251, 28592: 1250, 28595: 1251, 28597: 1253, 28599: 1254, 28605: 1252, 50220: 932, 50221: 932,
  50222: 932, 51932: 932, 54936: 936, 65000: 1252, 28594: 1257, 28596: 1256, 28598: 1255, 28603: 1257, 38598: 1255,
  20932: 932, 50225: 949, 51949: 949, 51936: 936, 52936: 936, 65001: 1252,
};

/** The code pages of Windows' locales outside western Europe, by the locale's id. */
// prettier-ignore
const LOCALE_CODE_PAGES: Record<number, number> = {
  1025: 1256, 1026: 1251, 1028: 950, 1029: 1250, 1032: 1253, 1037: 1255, 1038: 1250, 1041: 932, 1042: 949, 1045: 1250,
  1048: 1250, 1049: 1251, 1051: 1250, 1054: 874, 1055: 1254, 1058: 1251, 1066: 1258, 2052: 936, 3076: 950,
  1050: 1250, 1052: 1250, 1056: 1256, 1059: 1251, 1060: 1250, 1061: 1257, 1062: 1257, 1063: 1257, 1065: 1256, 1071: 1251,
  1087: 1251, 2074: 1250, 3098: 1251, 4100: 936, 5124: 950,
};

/** The language in the low bits of each of the many Arabic locales. */
const ARABIC = 1;

/** The encodings of an item's 8-bit strings and of its HTML. */
export async function encodingsOf(properties: Properties): Promise<{ strings: string; html: string }> {
  const internet = (await integerOf(properties, PROPERTY.internetCodePage)) ?? 1252;
  const locale = (await integerOf(properties, PROPERTY.locale)) ?? 0;
  const stated = await integerOf(properties, PROPERTY.messageCodePage);
  const stored =
    stated ||
    LOCALE_CODE_PAGES[(locale & 0x3ff) === ARABIC ? 1025 : locale] ||
    STORED_CODE_PAGES[internet] ||
    internet;
  return { strings: `cp${stored}`, html: `cp${internet}` };
}
