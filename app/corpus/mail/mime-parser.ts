import { isAscii, isUtf8 } from 'node:buffer';
import PostalMime, { type Email } from 'postal-mime';
import { decodeText, designatedCharset, type OnGuess, isLegacyCharset } from './charsets.ts';
import { recodeWords } from './encoded-words.ts';

/*
 * The parser decodes with the runtime's TextDecoder, which lacks many character sets of mail, and takes no other
 * decoder. So each header line and each text part is handed to it in UTF-8, through two of its inner methods.
 */

interface Structured {
  parsed: { value: string; params: Partial<Record<string, string>> };
}

interface Part {
  parentNode?: Part;
  state: string;
  content: ArrayBuffer | Uint8Array | null;
  contentType: Structured;
  contentDisposition: Structured;
  getTextContent: () => string;
}

interface ParserInternals {
  currentNode: Part;
  processLine: (line: Uint8Array, ...rest: unknown[]) => Promise<void>;
  collectNode: (part: Part, ...rest: unknown[]) => Promise<void>;
}

const LABEL = /^content-type:(?:.|\r?\n[ \t]){0,300}?charset ?= ?["']?([\w.:-]+)/gim;
const META_LABEL = /<meta[^>]*charset\s*=\s*["']?\s*([\w.:-]+)/i;

/** `charsets` has, by an attachment's `content`, the character set that its headers name. */
export async function parseMime(
  bytes: Buffer,
  onGuess: OnGuess,
): Promise<Email & { charsets: Map<unknown, string> }> {
  const charsets = new Map<unknown, string>();
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const internals = parser as unknown as ParserInternals;
  const { processLine, collectNode } = internals;
  if (!isUtf8(bytes) || designatedCharset(bytes)) {
    let label: string | undefined;
    const recode = (line: Buffer): Buffer => {
      const designated = isAscii(line) && designatedCharset(line);
      if (!designated && isUtf8(line)) return line;
      // Bytes in a header that nobody reads are no reason to doubt the message.
      const isShown = /^(subject|from|to|cc|bcc)\s*:|^[ \t]/i.test(line.toString('latin1', 0, 12));
      return Buffer.from(
        decodeText(line, designated || (label ??= bodyCharset(bytes)), isShown ? onGuess : undefined),
      );
    };
    internals.processLine = (line, ...rest) =>
      processLine.call(
        parser,
        internals.currentNode.state === 'header' ? recode(bufferOf(line)) : line,
        ...rest,
      );
  }
  let hasBody = false;
  internals.collectNode = (part, ...rest) => {
    prepare(part, onGuess);
    const disposition = part.contentDisposition.parsed;
    if (/^text\/(plain|html)$/.test(part.contentType.parsed.value) && disposition.value !== 'attachment') {
      if (hasBody && isTextFile(part)) {
        disposition.value = 'attachment';
        onGuess('file-in-body');
      }
      hasBody = true;
    }
    const { charset } = part.contentType.parsed.params;
    if (charset) charsets.set(part.content, charset);
    return collectNode.call(parser, part, ...rest);
  };
  return { ...(await parser.parse(bytes)), charsets };
}

/** Some programs name the body too, and Exchange names the pieces of a body that follow a picture. */
function isTextFile({ contentType, contentDisposition, parentNode }: Part): boolean {
  const name = contentDisposition.parsed.params.filename ?? contentType.parsed.params.name;
  const isAlternative = parentNode?.contentType.parsed.value === 'multipart/alternative';
  return !!name && !isAlternative && !/^ATT\d+\.+(txt|html?)$/i.test(name);
}

/** A header in raw 8-bit has no label of its own, and was written by the program that wrote the body. */
function bodyCharset(bytes: Buffer): string {
  const text = bytes.toString('latin1');
  const labels = Array.from(text.matchAll(LABEL), ([, label]) => label);
  return [...labels, META_LABEL.exec(text.slice(0, 65_536))?.[1] ?? ''].find(isLegacyCharset) ?? '';
}

function prepare(part: Part, onGuess: OnGuess): void {
  const { value: type, params } = part.contentType.parsed;
  const disposition = part.contentDisposition.parsed.params;
  params.name &&= recodeWords(params.name);
  disposition.filename &&= recodeWords(disposition.filename);
  if (type === 'text/plain' || type === 'text/html') {
    // Only when asked for, so that attached files keep their bytes.
    const { getTextContent } = part;
    part.getTextContent = () => {
      recodeContent(part, onGuess);
      return getTextContent.call(part);
    };
  } else if (/^text(\/(enriched|richtext|markdown))?$/.test(type) && !params.name && !disposition.filename) {
    recodeContent(part, onGuess);
  }
}

function recodeContent(part: Part, onGuess: OnGuess): void {
  if (!part.content) return;
  const { value: type, params } = part.contentType.parsed;
  const bytes = bufferOf(part.content);
  let label = params.charset ?? '';
  if (type === 'text/html' && !/utf/i.test(label) && !isLegacyCharset(label) && !isUtf8(bytes)) {
    const inside = META_LABEL.exec(bytes.toString('latin1', 0, 4096))?.[1] ?? '';
    if (isLegacyCharset(inside)) label = inside;
  }
  if (!/^utf-8$/i.test(label)) part.content = Buffer.from(decodeText(bytes, label, onGuess));
  params.charset = 'utf-8';
}

function bufferOf(bytes: ArrayBuffer | Uint8Array): Buffer {
  return bytes instanceof Uint8Array
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
    : Buffer.from(bytes);
}
