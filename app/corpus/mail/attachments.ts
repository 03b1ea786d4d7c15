import { addMark } from './marks.ts';
import { noteAttachmentDigest } from './fingerprints.ts';
import { looksLikeMessage } from './headers.ts';
import type { Message } from './message.ts';
import { readMessage } from './mime.ts';
import { isMsg } from './outlook/signatures.ts';
import { createPart, formOf, type Part } from './parts.ts';

export interface AttachedFile {
  name: string;
  /** The MIME type, where one is given. */
  type?: string;
  bytes: Buffer;
  /** Of a text file, as its message names it. */
  charset?: string;
  isUuencoded?: boolean;
}

const TNEF_SIGNATURE = Buffer.from([0x78, 0x9f, 0x3e, 0x22]);
/** Programs nest wrappers two or three deep. */
const MAX_WRAPPERS = 8;

/** Files that are, or may hold, a message or its body. */
export const HOLDS_MAIL = /\.(eml|msg|p7m)$|^(winmail|win|att\d+)\.dat$/i;

/** Lists a file, or opens it where it only wraps the message's own body and files. The body must be set before. */
export async function addFile(message: Message, file: AttachedFile, depth: number): Promise<void> {
  const { name, type, bytes, charset } = file;
  const part = { ...createPart(bytes), charset };
  if (file.isUuencoded) part.encodings = ['uuencode', 'uuencode-spaces'];
  if (depth < MAX_WRAPPERS && (await unwrap(message, file, part, depth + 1))) return;
  listFile(message, name, part);
  if (type === 'application/pgp-encrypted') addMark(message.mail, 'encrypted');
  if (/^message\.rpmsg$/i.test(name)) addMark(message.mail, 'encrypted');
  const isDeclared = type === 'message/rfc822' || type === 'message/global';
  if (isDeclared ? bytes.length > 0 : isMessageFile(name, bytes)) {
    message.attached.push(async () => {
      const attached = await readMessage(bytes);
      part.inner = { type: formOf(bytes) === 'msg' ? 'msg' : 'eml', parts: attached.parts };
      return { ...attached, received: part };
    });
  }
}

/** No bytes means that the mail program left them out. */
export function listFile(message: Message, name: string, given?: Part): void {
  const part = given?.bytes.length ? given : undefined;
  message.mail.attachments.push(name);
  message.files.push(part);
  if (!part) return;
  message.parts.push(part);
  if (!name.startsWith('unnamed ')) noteAttachmentDigest(message.mail, name, part.bytes);
}

async function unwrap(
  message: Message,
  { name, type = '', bytes }: AttachedFile,
  part: Part,
  depth: number,
): Promise<boolean> {
  const isTnef = TNEF_SIGNATURE.equals(bytes.subarray(0, 4));
  // A signed file, such as contract.pdf.p7m, is an attachment like any other.
  const isSmime = /^smime\.p7m$/i.test(name) || (type.endsWith('pkcs7-mime') && !/\.\w+\.p7m$/i.test(name));
  const isRtfBody = name === 'rtf-body.rtf' && bytes.toString('latin1', 0, 6) === '{\\rtf1';
  try {
    if (isTnef) {
      const content = await (await import('./outlook/tnef.ts')).readTnef(bytes, depth);
      addContent(message, content);
      message.parts.push({ ...part, inner: { type: 'tnef', parts: content.parts } });
    } else if (isRtfBody) {
      if (!hasBody(message)) Object.assign(message, (await import('./outlook/rtf.ts')).readRtf(bytes));
    } else if (isSmime) {
      const content = (await import('./smime.ts')).openSmime(bytes);
      if (content === 'encrypted') addMark(message.mail, 'encrypted');
      if (!Buffer.isBuffer(content)) return false;
      message.parts.push({
        ...part,
        inner: { type: 'p7m', parts: [await addSigned(message, content, depth)] },
      });
    }
    return isTnef || isRtfBody || isSmime;
  } catch {
    // The rest of the message is still worth having.
    addMark(message.mail, 'wrapper-damaged');
    return false;
  }
}

function hasBody({ text, html }: Message): boolean {
  return text.trim() !== '' || Boolean(html);
}

/** Reads the MIME entity that a signature covers into the message. Returns it as a part. */
export async function addSigned(message: Message, entity: Buffer, depth: number): Promise<Part> {
  const content = await readMessage(entity, depth);
  addContent(message, content);
  return createPart(entity, { type: 'mime', parts: content.parts });
}

/** Gives a message the body, files and marks that were wrapped inside it. */
function addContent(message: Message, { text, html, attached, files, mail }: Message): void {
  message.files.push(...files);
  message.attached.push(...attached);
  message.mail.attachments.push(...mail.attachments);
  if (mail.attachmentDigests) (message.mail.attachmentDigests ??= []).push(...mail.attachmentDigests);
  for (const mark of mail.marks ?? []) if (!mark.startsWith('date-from')) addMark(message.mail, mark);
  if (!hasBody(message)) Object.assign(message, { text, html });
  else message.wrappedBody = { text, html };
}

/** Whether an attached file is a saved message. The name counts too, since a log may begin with headers. */
function isMessageFile(name: string, bytes: Buffer): boolean {
  if (/\.msg$/i.test(name)) return isMsg(bytes);
  return /\.eml$/i.test(name) && looksLikeMessage(bytes.toString('latin1', 0, 65_536));
}
