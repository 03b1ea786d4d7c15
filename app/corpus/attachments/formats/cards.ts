// Calendar invitations (RFC 5545) and contact cards (RFC 6350), which share their syntax, and their older forms.

import libqp from 'libqp';
import type { NamedFile } from '../../../protocol/attachments.ts';
import { decodeText } from '../../mail/charsets.ts';
import { htmlToText } from '../../mail/html.ts';
import { DAMAGED, isoDate, type Reading } from './reading.ts';
import { decodeFile } from './text.ts';

// prettier-ignore
const LABELS: Partial<Record<string, string>> = {
  SUMMARY: 'Subject', DTSTART: 'Start', DTEND: 'End', DUE: 'Due', LOCATION: 'Location', ORGANIZER: 'Organiser',
  ATTENDEE: 'Attendee', STATUS: 'Status', RRULE: 'Repeats', CATEGORIES: 'Categories', CONTACT: 'Contact',
  RESOURCES: 'Resources', COMMENT: 'Comment', DESCRIPTION: 'Description', 'X-ALT-DESC': 'Description', ATTACH: 'Attached',
  FN: 'Name', N: 'Name', NICKNAME: 'Nickname', ORG: 'Organisation', TITLE: 'Title', ROLE: 'Role', TEL: 'Phone',
  EMAIL: 'Email', IMPP: 'Messaging', ADR: 'Address', LABEL: 'Address', BDAY: 'Birthday', URL: 'Web', NOTE: 'Note',
};
const LINE = /^(?:[\w-]+\.)?([\w-]+)((?:"[^"]*"|[^:"])*):(.*)$/s;
const TIME = /^(\d{4})(\d\d)(\d\d)(?:T(\d\d)(\d\d)\d\d(Z)?)?$/;
/** Their lines describe no meeting. */
const MACHINERY = /^(?:VTIMEZONE|VALARM)$/i;

export function readCards(bytes: Buffer, _type: string, file: NamedFile): Reading {
  const lines: string[] = [];
  const members: NamedFile[] = [];
  const first: Partial<Record<string, string>> = {};
  const open: string[] = [];
  for (const line of unfold(bytes, file.charset)) {
    const [, written = '', settings = '', raw = ''] = LINE.exec(line) ?? [];
    const key = written.toUpperCase();
    const setting = (name: string): string | undefined =>
      new RegExp(`;${name}=("[^"]*"|[^;]*)`, 'i').exec(settings)?.[1].replaceAll('"', '');
    if (key === 'BEGIN') open.push(raw.trim());
    if (key === 'END' && !MACHINERY.test(open.pop() ?? '')) lines.push('');
    if (key === 'DTSTAMP') first[key] ??= raw.replace(TIME, '$1-$2-$3T$4:$5');
    if (!LABELS[key] || open.some((name) => MACHINERY.test(name))) continue;
    if (key === 'ATTACH' && /BASE64/i.test(settings)) {
      members.push({
        name: setting('(?:X-[\\w-]*)?FILENAME') ?? 'attachment',
        bytes: Buffer.from(raw, 'base64'),
      });
      continue;
    }
    const decoded = /QUOTED-PRINTABLE/i.test(settings)
      ? decodeText(libqp.decode(raw), setting('CHARSET'))
      : raw;
    const value = [setting('CN'), readable(key, decoded), setting('TZID')].filter(Boolean).join(' ');
    // Outlook gives the description twice, as text and as HTML.
    if (!value || (key === 'X-ALT-DESC' && first.DESCRIPTION)) continue;
    first[key] ??= (key === 'ORGANIZER' && setting('CN')) || value;
    lines.push(`${LABELS[key]}: ${value}`);
  }
  return {
    text: lines.join('\n'),
    members,
    title: first.SUMMARY ?? first.FN,
    author: first.ORGANIZER,
    date: isoDate(first.DTSTAMP),
    ...(open.length > 0 && { outcome: 'failed', reason: DAMAGED }),
  };
}

function unfold(bytes: Buffer, declared?: string): string[] {
  // On the bytes first, since a fold may fall inside a character.
  const joined = bytes.includes(0)
    ? bytes
    : Buffer.from(bytes.toString('latin1').replace(/(?<!=)\r?\n[ \t]/g, ''), 'latin1');
  const charset = /;CHARSET=([\w-]+)/i.exec(joined.toString('latin1'))?.[1];
  const lines: string[] = [];
  for (const line of (charset ? decodeText(joined, charset) : decodeFile(joined, declared).text).split(
    /\r\n?|\n/,
  )) {
    const last = lines.at(-1) ?? '';
    if (last.endsWith('=') && /^[^:]*QUOTED-PRINTABLE/i.test(last))
      lines.splice(-1, 1, last.slice(0, -1) + line);
    else if (/^[ \t]/.test(line)) lines.splice(-1, 1, last + line.slice(1));
    else lines.push(line);
  }
  return lines;
}

function readable(key: string, value: string): string {
  const time: (string | undefined)[] | null = TIME.exec(value);
  if (time && /^(?:DT|DUE|BDAY)/.test(key))
    return `${time.slice(1, 4).join('-')}${time[4] ? ` ${time.slice(4, 6).join(':')}` : ''}${time[6] ? ' UTC' : ''}`;
  const parts = /^(?:N|ADR|ORG)$/.test(key) ? value.split(/(?<!\\);/).filter(Boolean) : [value];
  const text = parts
    .join(', ')
    .replace(/\\([n,;\\])/gi, (_, sign: string) => (/n/i.test(sign) ? '\n' : sign));
  return (key === 'X-ALT-DESC' ? htmlToText(text) : text.replace(/^(?:mailto|tel):/i, '')).trim();
}
