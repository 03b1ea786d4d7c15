import { hash } from 'node:crypto';
import libmime from 'libmime';
import libqp from 'libqp';
import type { DocumentRecord, Party } from '../../protocol/records.ts';

export interface Part {
  name: string;
  bytes: Buffer;
  /** An internet message, which mail programs show inside the other. */
  isMessage: boolean;
}

export interface Message extends Pick<
  DocumentRecord,
  'id' | 'title' | 'text' | 'html' | 'date' | 'parties' | 'mail'
> {
  parts?: Part[];
  /** The attachments that are known only by name. */
  missing?: string[];
  /** The headers that it travelled with, where Outlook kept them. */
  transportHeaders?: Buffer;
  warning?: string;
}

const LINE_LENGTH = 72;
const WORD_LENGTH = 52;
const BASE64_LINE = /.{1,76}/g;
/** No quoted-printable or base64 text can hold “=_”. */
const BOUNDARY = '=_skein';
const ADDRESS_HEADERS = { from: 'From', to: 'To', cc: 'Cc', bcc: 'Bcc' };
/** Written anew, or about a body that is. */
const REPLACED_HEADER =
  /^(?:message-id|date|from|to|cc|bcc|subject|in-reply-to|references|list-id|mime-version|content-[^:]*|x-skein-[^:]*|x-ms-tnef-correlator):/i;

/** Writes a message anew from what was read of it. No header is made up: one without a Date or an id gets none. */
export function composeMessage(message: Message): Buffer {
  const { id, title, date, parties, mail, missing = [], transportHeaders, warning } = message;
  const references = mail?.references.map(bracket) ?? [];
  const addresses = Object.entries(ADDRESS_HEADERS).map(([role, name]) =>
    header(
      name,
      parties
        .filter((party) => party.role === role)
        .map(formatParty)
        .join(', '),
    ),
  );
  const headers = [
    header('Message-ID', mail?.messageId && bracket(mail.messageId)),
    header('Date', date === null ? undefined : formatDate(date, mail?.zoneOffset ?? 0)),
    ...addresses,
    header('Subject', encodeText(title)),
    header('In-Reply-To', references.at(-1)),
    header('References', references.join(' ')),
    header('List-Id', mail?.listId && bracket(mail.listId)),
    header('X-Skein-Id', encodeText(id)),
    header('X-Skein-Attachments', encodeText(missing.join('; '))),
    header('X-Skein-Warning', warning),
    header('MIME-Version', '1.0'),
  ];
  return Buffer.concat([
    Buffer.from(headers.join('')),
    otherHeaders(transportHeaders),
    ...contentOf(message),
  ]);
}

function otherHeaders(transportHeaders?: Buffer): Buffer {
  // After an empty line, Exchange goes on with the headers of the parts.
  const [block] = (transportHeaders?.toString('latin1') ?? '')
    .replace(/\r\n?/g, '\n')
    .trimStart()
    .split(/\n\s*\n/);
  const fields = block
    .split(/\n(?![ \t])/)
    .filter((field) => /^[!-9;-~]+:/.test(field) && !REPLACED_HEADER.test(field));
  return Buffer.from(fields.map((field) => `${field.replaceAll('\0', '')}\n`).join(''), 'latin1');
}

function contentOf({ text, html, parts = [] }: Message): Buffer[] {
  const body = Buffer.from(html === undefined ? textPart('plain', text) : alternatives(text, html));
  if (parts.length === 0) return [body];
  const written = parts.map((part) => filePart(part, html));
  // An attached message goes as it is, and cannot hold its own digest.
  const digests = parts.map(({ bytes, isMessage }) => (isMessage ? hash('sha256', bytes) : ''));
  const boundary = `=_${hash('sha256', digests.join()).slice(0, 32)}`;
  return [
    `Content-Type: multipart/mixed; boundary="${boundary}"\n\n`,
    ...[[body], ...written].flatMap((pieces) => [`--${boundary}\n`, ...pieces, '\n']),
    `--${boundary}--\n`,
  ].map((piece) => (typeof piece === 'string' ? Buffer.from(piece) : piece));
}

function filePart({ name, bytes, isMessage }: Part, html = ''): (string | Buffer)[] {
  const unnamedType = /^unnamed ([\w.+-]+\/[\w.+-]+)$/.exec(name)?.[1];
  const filename = name.toWellFormed().replace(/\p{Cc}/gu, ' ');
  const params = unnamedType === undefined && name !== '' ? { filename } : undefined;
  // Outlook begins the id of a picture in the body with its name.
  const contentId = html.match(/(?<=cid:)[!#-&(-;=?-~]+/g)?.find((id) => id.split('@')[0] === name);
  const disposition = header(
    'Content-Disposition',
    libmime.buildHeaderValue({ value: contentId ? 'inline' : 'attachment', params: params ?? {} }),
  );
  if (isMessage)
    return [`Content-Type: message/rfc822\n${disposition}Content-Transfer-Encoding: 8bit\n\n`, bytes];
  const type = unnamedType ?? libmime.detectMimeType(name);
  return [
    // These two kinds may not be in base64.
    header('Content-Type', /^(?:message|multipart)\//.test(type) ? 'application/octet-stream' : type),
    header('Content-ID', contentId && bracket(contentId)),
    `${disposition}Content-Transfer-Encoding: base64\n\n`,
    bytes.toString('base64').replace(BASE64_LINE, '$&\n'),
  ];
}

function header(name: string, value: string | undefined): string {
  return value ? `${libmime.foldLines(`${name}: ${value}`).replaceAll('\r\n', '\n')}\n` : '';
}

/** Only short words of plain ASCII go as they are, so no text can start a header of its own. */
function encodeText(text: string): string {
  const plain =
    /^[ -~]*$/.test(text) &&
    !/=\?| {2}|^ | $/.test(text) &&
    text.split(' ').every(({ length }) => length < LINE_LENGTH);
  return plain ? text : libmime.encodeWord(text, 'Q', WORD_LENGTH);
}

function bracket(identifier: string): string {
  return `<${identifier.replace(/[\p{Cc}<>]/gu, '')}>`;
}

function formatParty({ name, address }: Party): string {
  const encoded = encodeText(name);
  const phrase = encoded === name && name !== '' ? `"${name.replace(/["\\]/g, '\\$&')}"` : encoded;
  return `${phrase} ${bracket(address)}`.trim();
}

/** On the sender's clock, as it was written. */
function formatDate(date: number, zoneOffset: number): string {
  const zone = new Date(Math.abs(zoneOffset) * 60_000).toISOString().slice(11, 16).replace(':', '');
  return new Date(date + zoneOffset * 60_000)
    .toUTCString()
    .replace('GMT', `${zoneOffset < 0 ? '-' : '+'}${zone}`);
}

function alternatives(text: string, html: string): string {
  const parts = [textPart('plain', text), textPart('html', html)].map(
    (content) => `--${BOUNDARY}\n${content}\n`,
  );
  return `Content-Type: multipart/alternative; boundary="${BOUNDARY}"\n\n${parts.join('')}--${BOUNDARY}--\n`;
}

function textPart(subtype: 'plain' | 'html', text: string): string {
  const lines = text
    .split('\n')
    .map((line) => libqp.wrap(libqp.encode(line).replaceAll('\r', '=0D'), LINE_LENGTH));
  // Encoding the F spares a “>”, which readers take away in different ways or not at all.
  const body = lines
    .join('\n')
    .replaceAll('\r\n', '\n')
    .replace(/^(>*)From /gm, '$1=46rom ');
  const ending = text.endsWith('\n') ? '' : '=\n';
  return `Content-Type: text/${subtype}; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\n${body}${ending}`;
}
