// What the chronology says, whether it is set as DOCX or as PDF.

import type { Finding } from '../../protocol/findings.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { formatFindingDate, warningOf } from '../../wording/findings.ts';
import { formatCount } from '../../wording/format.ts';
import type { Cleared } from '../gate.ts';

export interface ChronologyEntry extends Finding {
  sha256: string;
  /** `text` where the project has no original. */
  hashOf: 'original' | 'text';
}

export interface Chronology {
  title: Cleared;
  entries: Cleared<ChronologyEntry>[];
  timeZone: string;
  /** The day, in that zone. */
  made: string;
  /** Findings of the project that are not among the entries. */
  leftOut: { setAside: number; outside: number };
  unfinished: boolean;
}

export const HEADINGS = ['No.', 'Date', 'Finding', 'Source'];
/** In hundredths of the page's width. */
export const WIDTHS = [4, 13, 40, 43];

/** Import knows the file by how this begins. */
export function originOf({ made, entries, timeZone }: Chronology): string {
  return `Skein chronology · ${made} · ${formatCount(entries.length, 'finding')} · Dates and times in ${timeZone}`;
}

export function describeLeftOut({ setAside, outside }: Chronology['leftOut']): string {
  const parts = [
    setAside > 0 && `${formatCount(setAside, 'finding')} on documents that are set aside`,
    outside > 0 && `${formatCount(outside, 'finding')} on documents outside the chosen ones`,
  ].filter(Boolean);
  return parts.length > 0 ? `This chronology leaves out ${parts.join(', and ')}.` : '';
}

export function noticesOf({ leftOut, unfinished }: Chronology): string[] {
  return [describeLeftOut(leftOut), unfinished ? UNFINISHED_NOTICE : ''].filter(Boolean);
}

export function dateLinesOf({ date, hasOwnDate }: ChronologyEntry): string[] {
  return [date?.shown ?? 'No date', date?.offset ?? '', hasOwnDate ? 'Dated by the reviewer' : ''].filter(
    Boolean,
  );
}

export function citationOf(entry: ChronologyEntry): [label: string, text: string][] {
  const lines: [string, string | null | undefined][] = [
    ['Document', entry.key],
    ['From', entry.sender || 'Unknown'],
    ['Date', formatFindingDate(entry.documentDate)],
    ['Title', entry.title],
    [`SHA-256 of the ${entry.hashOf}`, entry.sha256],
    ['In the attachment', entry.attachment?.name],
    ['SHA-256 of the attachment', entry.attachment?.sha256],
    ['Set aside', entry.setAside ? 'Yes' : ''],
    ['Warning', warningOf(entry)],
  ];
  return lines.filter((line): line is [string, string] => Boolean(line[1]));
}

export function explainHashes({ entries }: Chronology): string[] {
  const meanings = {
    original: 'The SHA-256 of the original is that of the message or file as it was received.',
    text: 'Where the project has no original, as for a row of a table, the SHA-256 is that of the document’s text as Skein holds it, in UTF-8.',
  };
  return [...new Set(entries.map(({ hashOf }) => meanings[hashOf]))];
}

/** Mail is wrapped at a fixed width, which would leave ragged lines in a column. Other breaks, as in a list, stay. */
export function quotationOf({ passage }: ChronologyEntry): string {
  return `“${passage.replace(/(?<=\S) ?\r?\n(?=\p{Ll})|(?<=\S) \r?\n(?=\p{L})/gu, ' ')}”`;
}

/** A form feed ends a page of an attachment. */
export const linesOf = (text: string): string[] => text.split(/\r\n|[\n\r\f\v]/);
