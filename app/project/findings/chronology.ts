import { quotedSpans } from '../../corpus/cleaning/own-text.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { Finding } from '../../protocol/findings.ts';
import {
  documentReader,
  hasTime,
  readParties,
  removedFrom,
  type StoredDocument,
} from '../../store/documents/documents.ts';
import { isSetAside, readFindings, type StoredFinding } from '../../store/findings/findings.ts';
import type { Project } from '../../store/project.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { formatDay } from '../../wording/format.ts';
import { findDocuments } from '../search/selection.ts';
import { describeEventDate, sortKeyOf } from './dates.ts';
import { placeOf, textsOf } from './passages.ts';

/** A citation gives the sender as the document does, whatever the analyst has merged or renamed. */
function senderOf(project: Project, { id, byline }: StoredDocument): string {
  const senders = readParties(project, id)
    .filter(({ role }) => role === 'from')
    .map(({ name, address }) => (name && address ? `${name} <${address}>` : name || address));
  return senders.join('; ') || byline;
}

/** In the order of the text. */
export function describeFindings(project: Project, document: number, rows: StoredFinding[]): Finding[] {
  if (rows.length === 0) return [];
  const timeZone = readTimeZone(project);
  const stored = documentReader(project, {})(document);
  const { key, title, date } = stored;
  const texts = textsOf(project, stored);
  const documentDate =
    date === null
      ? null
      : describeEventDate(
          hasTime(project, document) ? new Date(date).toISOString() : formatDay(date),
          timeZone,
        );
  const quoted = stored.kind === 'mail' ? quotedSpans(stored.text, removedFrom(stored)) : [];
  const source = {
    document,
    key,
    title,
    documentDate,
    sender: senderOf(project, stored),
    setAside: isSetAside(project, document),
  };
  return rows
    .toSorted((a, b) => (a.file_name ?? '').localeCompare(b.file_name ?? '') || a.start - b.start)
    .map((row) => ({ row, place: placeOf(texts, row) }))
    .map(({ row, place }) => ({
      id: row.id,
      ...source,
      passage: row.passage,
      place,
      isQuoted:
        place?.part === 'text' && quoted.some(({ start, end }) => start < place.end && place.start < end),
      attachment: row.file_name === null ? null : { name: row.file_name, sha256: row.file },
      note: row.note,
      date: row.date === null ? documentDate : describeEventDate(row.date, timeZone),
      hasOwnDate: row.date !== null,
      by: row.made_by,
      at: row.made_at,
    }));
}

/** In order of time. */
export function findingsOn(project: Project, documents: Iterable<number>): Finding[] {
  const timeZone = readTimeZone(project);
  const byDocument = Map.groupBy(readFindings(project), ({ document }) => document);
  return [...documents]
    .flatMap((document) => describeFindings(project, document, byDocument.get(document) ?? []))
    .map((finding) => ({ finding, key: sortKeyOf(finding.date, timeZone) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key))
    .map(({ finding }) => finding);
}

export function listFindings(project: Project, filter: Filter): Finding[] {
  return findingsOn(project, findDocuments(project, { ...filter, withSetAside: true }));
}
