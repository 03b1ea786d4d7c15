import { isAscii } from 'node:buffer';
import type { Attachment } from 'postal-mime';
import { addMark } from './marks.ts';
import type { Mark } from '../../protocol/marks.ts';
import { addFile } from './attachments.ts';
import { mendHeaders } from './broken-headers.ts';
import { decodeText, designatedCharset } from './charsets.ts';
import { checkHeaderSize } from './header-size.ts';
import { addHeader, type Headers, readHeaders } from './headers.ts';
import { type Body, type Message, messageFromHeaders } from './message.ts';
import { parseMime } from './mime-parser.ts';
import { isMsg } from './outlook/signatures.ts';

const ASCII_COMPATIBLE =
  /^(text\/plain(; ?charset="?(us-ascii|utf-8|iso-8859-\d+|windows-\d+|ansi_x3\.4-1968)"?)?)?$/i;
const UNENCODED = /^([78]bit)?$/i;

/** An internet message or an MSG file. `depth` counts the wrappers, such as signatures, around it. */
export async function readMessage(bytes: Buffer, depth = 0): Promise<Message> {
  if (isMsg(bytes)) return (await import('./outlook/msg.ts')).readMsg(bytes, depth);
  checkHeaderSize(bytes);
  return readPlainMessage(bytes) ?? readMimeMessage(mendHeaders(bytes), depth);
}

/** ASCII text with no MIME structure has nothing to decode, and skipping the parser is five times faster. */
export function readPlainMessage(bytes: Buffer): Message | undefined {
  if (!isAscii(bytes) || designatedCharset(bytes)) return undefined;
  const text = bytes.toString('latin1');
  const { headers, end } = readHeaders(text);
  const isPlain =
    ASCII_COMPATIBLE.test(headers.get('content-type')?.[0] ?? '') &&
    UNENCODED.test(headers.get('content-transfer-encoding')?.[0] ?? '') &&
    !headers.has('content-disposition');
  const gap = /^\r?\n/.exec(text.slice(end, end + 2));
  if (!isPlain || !gap) return undefined;
  const message = messageFromHeaders(headers);
  message.text = text.slice(end + gap[0].length).replaceAll('\r\n', '\n');
  return message;
}

export async function readMimeMessage(bytes: Buffer, depth = 0): Promise<Message> {
  const marks = new Set<Mark>();
  const email = await parseMime(bytes, (mark) => marks.add(mark));
  const headers: Headers = new Map();
  for (const { key, value } of email.headers) addHeader(headers, key.trim(), value);
  const message = messageFromHeaders(headers);
  for (const mark of marks) addMark(message.mail, mark);
  // The parser ends the last line even where the message does not.
  message.text = bytes.at(-1) === 0x0a ? (email.text ?? '') : (email.text ?? '').replace(/\n$/, '');
  if (/charset="?(unicode-1-1-)?utf-7/i.test(headers.get('content-type')?.[0] ?? '')) {
    // Outlook left such a subject unmarked, and a subject that is not UTF-7 has spaces around its plus signs.
    message.title = message.title.replace(/\+[A-Za-z0-9/]{3,}-/g, (run) =>
      decodeText(Buffer.from(run), 'utf-7'),
    );
  }
  message.html = email.html;
  const hasBody = email.text !== undefined || email.html !== undefined;
  const body = hasBody ? undefined : email.attachments.find(isMislabelledBody);
  if (body) Object.assign(message, await readOtherBody(Buffer.from(body.content as ArrayBuffer)));
  for (const { filename, mimeType: type, content } of email.attachments.filter((part) => part !== body)) {
    const name = filename ?? `unnamed ${type}`;
    const charset = email.charsets.get(content);
    await addFile(message, { name, type, charset, bytes: Buffer.from(content as ArrayBuffer) }, depth);
  }
  if (body) return message;
  // A multipart message whose boundary never comes still has whatever follows its headers.
  const boundary = /boundary="?([^";]+)/i.exec(headers.get('content-type')?.[0] ?? '')?.[1];
  if (boundary && !bytes.includes(`--${boundary.trim()}`)) {
    const text = decodeText(bytes, '', (mark) => addMark(message.mail, mark));
    message.text = text.slice(readHeaders(text).end).trimStart();
  }
  return message;
}

/** The parser takes only text/plain and text/html for a body, and not text/enriched, text/rtf or a bare `text`. */
function isMislabelledBody({ filename, mimeType }: Attachment): boolean {
  return filename === null && mimeType.startsWith('text');
}

async function readOtherBody(bytes: Buffer): Promise<Body> {
  const text = bytes.toString();
  return text.startsWith('{\\rtf') ? (await import('./outlook/rtf.ts')).readRtf(bytes) : { text };
}
