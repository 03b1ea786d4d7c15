import libmime from 'libmime';
import libqp from 'libqp';
import type { DocumentRecord, Party } from '../protocol/records.ts';
import type { Cleared } from './gate.ts';

export type Message = Pick<DocumentRecord, 'id' | 'title' | 'text' | 'html' | 'date' | 'parties' | 'mail'>;

const LINE_LENGTH = 72;
const WORD_LENGTH = 52;
/** No quoted-printable text can hold “=_”. */
const BOUNDARY = '=_skein';
const ADDRESS_HEADERS = { from: 'From', to: 'To', cc: 'Cc', bcc: 'Bcc' };

/** A project keeps no raw mail, so each message is written anew from what was read of it. */
export function toMboxEntry(message: Cleared<Message>, warning?: string): string {
  const { id, title, text, html, date, parties, mail } = message;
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
  return [
    `From MAILER-DAEMON ${asctime(date ?? 0)}\n`,
    header('Message-ID', mail?.messageId && bracket(mail.messageId)),
    header('Date', date === null ? undefined : formatDate(date, mail?.zoneOffset ?? 0)),
    ...addresses,
    header('Subject', encodeText(title)),
    header('In-Reply-To', references.at(-1)),
    header('References', references.join(' ')),
    header('List-Id', mail?.listId && bracket(mail.listId)),
    header('X-Skein-Id', encodeText(id)),
    header('X-Skein-Attachments', encodeText(mail?.attachments.join('; ') ?? '')),
    header('X-Skein-Warning', warning),
    header('MIME-Version', '1.0'),
    html === undefined ? part('plain', text) : alternatives(text, html),
    '\n',
  ].join('');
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

function asctime(date: number): string {
  const [weekday, day, month, year, time] = new Date(date).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day} ${time} ${year}`;
}

/** On the sender's clock, as it was written. */
function formatDate(date: number, zoneOffset: number): string {
  const zone = new Date(Math.abs(zoneOffset) * 60_000).toISOString().slice(11, 16).replace(':', '');
  return new Date(date + zoneOffset * 60_000)
    .toUTCString()
    .replace('GMT', `${zoneOffset < 0 ? '-' : '+'}${zone}`);
}

function alternatives(text: string, html: string): string {
  const parts = [part('plain', text), part('html', html)].map((content) => `--${BOUNDARY}\n${content}\n`);
  return `Content-Type: multipart/alternative; boundary="${BOUNDARY}"\n\n${parts.join('')}--${BOUNDARY}--\n`;
}

function part(subtype: 'plain' | 'html', text: string): string {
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
