import { Readable } from 'node:stream';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_MESSAGE_BYTES } from '../../protocol/limits.ts';
import type { Entry, Origin } from '../../protocol/records.ts';
import { type Chunks, type Content, readWhole } from '../sources/content.ts';
import { megabytes } from '../sources/faults.ts';
import type { Reader } from '../sources/source.ts';
import { resolveAddresses } from './address-book.ts';
import { looksLikeBrokenMessage } from './broken-headers.ts';
import { looksLikeMessage } from './headers.ts';
import type { Item } from './items.ts';
import { type Mailbox, mailboxOf } from './mailbox.ts';
import { holdsSeparator, splitMbox, startsMbox } from './mbox.ts';
import { isCompoundFile, isMsg, pstFormat } from './outlook/signatures.ts';
import { parseInOrder } from './parallel.ts';

type MailReader = Reader<Item, Content>;

/** What editors and exports put before a message: a byte-order mark, empty lines, an escaped `From ` line. */
const PREAMBLE = /^(?:\xef\xbb\xbf)?[\r\n]*(?:>From [^\n]*\n)?/;
const TOO_LARGE = `The message is larger than the limit of ${megabytes(MAX_MESSAGE_BYTES)}.`;
const MAY_BE_MAILBOX =
  'It starts as one message and was read as one, but further messages stand in its text. If it is a mailbox, take it out, give it a name that ends in .mbox and import it again.';
const MBOX_NAME = /(?:[.\\/]mbox|\.mbx)(?:\.(?:gz|xz|bz2))?$/i;
const OLM_XML =
  /^[^<]{0,3}(?:<\?xml[^>]*>)?\s*<(?:emails|appointments|contacts|groups|notes|tasks)\b[^>]*>\s*<\w[^>]*>\s*<OPF/;
const EMLX_COUNT = /^(\d{1,12}) *\r?\n/;

function textOf(head: Buffer): string {
  return head.toString('latin1').replace(PREAMBLE, '');
}

function withoutPreamble(bytes: Buffer): Buffer {
  return bytes.subarray(PREAMBLE.exec(bytes.toString('latin1', 0, 256))?.[0].length);
}

/** The files of a folder come one after another, so one remembered answer serves nearly all of them. */
let lastFolder: { key: string; mailbox: Mailbox } | undefined;

function oneMessage({ path, trail }: Content, bytes: Buffer): Item {
  const folders = trail.slice(0, -1);
  const key = folders.join('/');
  if (lastFolder?.key !== key) lastFolder = { key, mailbox: mailboxOf(folders) };
  return { type: 'raw', origin: { source: path, position: 'message 1', ...lastFolder.mailbox }, bytes };
}

function readMessageFile(content: Content): Promise<Buffer> {
  return readWhole(content, MAX_MESSAGE_BYTES, TOO_LARGE);
}

function startsMessage(head: Buffer): boolean {
  const text = textOf(head);
  return looksLikeMessage(text) || looksLikeBrokenMessage(text);
}

/** By content alone it could as well be one message that quotes others, so the name decides. */
function lacksFirstSeparator({ head, path }: Content): boolean {
  return MBOX_NAME.test(path) && !startsMbox(textOf(head)) && startsMessage(head);
}

async function* withFirstSeparator(chunks: Chunks): Chunks {
  let isFirst = true;
  for await (const chunk of chunks) {
    yield isFirst ? Buffer.concat([Buffer.from('From -\n'), withoutPreamble(chunk)]) : chunk;
    isFirst = false;
  }
}

const eml: MailReader = {
  recognise: (content) => (startsMessage(content.head) && !lacksFirstSeparator(content) ? 'EML' : undefined),
  async *read(content) {
    const bytes = withoutPreamble(await readMessageFile(content));
    yield oneMessage(content, bytes);
    if (holdsSeparator(bytes)) yield { type: 'notice', source: content.path, message: MAY_BE_MAILBOX };
  },
};

const mbox: MailReader = {
  recognise: (content) =>
    startsMbox(textOf(content.head)) || lacksFirstSeparator(content) ? 'mbox' : undefined,
  async *read(content) {
    const { path, trail } = content;
    // A saved message or a Maildir's may keep its `From ` line, and is no folder for all that.
    const isFolder = !/\.eml$|[\\/](cur|new)[\\/][^\\/]*$/i.test(path);
    const mailbox = mailboxOf(isFolder ? trail : trail.slice(0, -1));
    let count = 0;
    const chunks = lacksFirstSeparator(content) ? withFirstSeparator(content.chunks()) : content.chunks();
    for await (const found of splitMbox(chunks)) {
      const origin = { source: path, position: `message ${++count}`, ...mailbox };
      yield found ? { type: 'raw', origin, ...found } : { type: 'failed', origin, reason: TOO_LARGE };
    }
  },
};

const emlx: MailReader = {
  recognise({ head }) {
    const text = head.toString('latin1');
    return EMLX_COUNT.test(text) && looksLikeMessage(text.replace(EMLX_COUNT, ''))
      ? 'Apple Mail EMLX'
      : undefined;
  },
  async *read(content) {
    const bytes = await readMessageFile(content);
    const start = bytes.indexOf(0x0a) + 1;
    const counted = start + Number(bytes.toString('latin1', 0, start));
    // The count goes stale when line ends are converted, so the property list marks the end where there is one.
    const plist = bytes.lastIndexOf('<!DOCTYPE plist');
    if (plist < 0 && counted > bytes.length) throw new SkeinError('input', 'The message is cut short.');
    yield oneMessage(content, bytes.subarray(start, plist < 0 ? counted : bytes.lastIndexOf('<?xml', plist)));
  },
};

const msg: MailReader = {
  async recognise(content) {
    if (!isCompoundFile(content.head)) return undefined;
    // The names of the streams, which tell it from a Word or Excel file, can be anywhere in it.
    return isMsg(content.head) || isMsg(await readMessageFile(content)) ? 'Outlook MSG' : undefined;
  },
  async *read(content) {
    yield oneMessage(content, await readMessageFile(content));
  },
};

const pst: MailReader = {
  recognise: ({ head }) => pstFormat(head),
  async *read(content) {
    yield* (await import('./outlook/pst.ts')).readPst(content);
  },
};

const olm: MailReader = {
  recognise: ({ head }) => (OLM_XML.test(head.toString('latin1', 0, 512)) ? 'Outlook for Mac' : undefined),
  async *read(content) {
    yield* (await import('./outlook/olm.ts')).readOlm(content);
  },
};

/** An attached table is no more part of the corpus here than in any other mail. */
const olmAttachment: MailReader = {
  recognise: ({ trail }) =>
    trail.includes('com.microsoft.__Attachments') ? 'Outlook for Mac attachment' : undefined,
  read: () => Readable.from([]),
};

export const MAIL_READERS = [eml, mbox, emlx, msg, olm, olmAttachment, pst];

/** Parses the raw messages among the items and completes their addresses, if need be from `further` ones. */
export function toEntries(
  items: AsyncIterable<Item>,
  withOriginals = true,
  further?: () => AsyncIterable<Item>,
): AsyncIterable<Entry> {
  return resolveAddresses(
    parseInOrder(items, withOriginals),
    further && (() => parseInOrder(further(), false)),
  );
}

export interface RawMessageRow {
  origin: Origin;
  raw: string;
  /** The file that the row was made from, such as `doe-j/inbox/1`. */
  path?: string;
}

/** Reads the rows of a table that holds one whole message in a cell. */
export async function* readRawMessages(rows: AsyncIterable<RawMessageRow>): AsyncIterable<Entry> {
  // A fault in the table waits until the rows before it have been parsed.
  const faults: unknown[] = [];
  async function* items(): AsyncIterable<Item> {
    try {
      for await (const row of rows) yield itemOfRow(row);
    } catch (error) {
      faults.push(error);
    }
  }
  yield* toEntries(items());
  if (faults.length > 0) throw faults[0];
}

/** A cell is decoded already, whatever charset the message names, but for parts that are still transfer-encoded. */
function encodeCell(text: string): Buffer {
  const isEncoded = /^content-transfer-encoding: *(base64|quoted-printable)/im.test(text);
  const isAscii = Buffer.byteLength(text) === text.length;
  return Buffer.from(isEncoded || isAscii ? text : text.replace(/(;\s{0,9}charset="?)[\w.-]+/gi, '$1utf-8'));
}

function itemOfRow(row: RawMessageRow): Item {
  const folders = row.path?.split(/[\\/]/).slice(0, -1) ?? [];
  const origin = { ...row.origin, ...mailboxOf(['mail', ...folders]) };
  const text = row.raw.trimStart().replace(/^From .*\r?\n/, '');
  return looksLikeMessage(text, 1) || looksLikeBrokenMessage(text)
    ? { type: 'raw', origin, bytes: encodeCell(text) }
    : { type: 'failed', origin, reason: 'The cell holds no message: it does not start with headers.' };
}
