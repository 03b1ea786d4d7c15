// Changes a stored document in place, so that whatever refers to it goes on doing so.

import type { DocumentRecord } from '../../protocol/records.ts';
import { replaceAttachments } from './attachments.ts';
import { isKeyedByDigest } from './copies.ts';
import { documentWithKey, readParties } from '../documents/documents.ts';
import { detailsOf, insertContent } from './add-document.ts';
import { digestOf } from '../fingerprint-digest.ts';
import { deletePatentDetails, hasPatentDetails, withStoredDetails } from '../patents/details.ts';
import { forgetPreparedText } from '../preparation/segments.ts';
import type { Project } from '../project.ts';
import { dropPlacementsOfDocument } from '../placing/placements.ts';

interface Stored extends Pick<DocumentRecord, 'kind' | 'title' | 'text' | 'date'> {
  key: string;
  details: string;
  claims: string;
  html: string | null;
  /** It stands for copies with shifted Dates, and has the earliest. */
  shifted: number;
}

/** For a row of `former_keys`: Skein made the id, and no other document can come to have it. */
export const IS_DIGEST = `former_keys.key GLOB '${'[0-9a-f]'.repeat(10)}*'
  AND (length(former_keys.key) = 24 OR substr(former_keys.key, 11, 1) = '-')`;

/** No input has such an id. */
const RELEASED = '\u0001';

export function readStored(project: Project, document: number): Stored | undefined {
  return project.row(
    `SELECT key, kind, title, date, details, text, claims, html,
       EXISTS (SELECT 1 FROM shifted_copies WHERE document = id) AS shifted
     FROM documents JOIN bodies ON bodies.document = id WHERE id = ?`,
    document,
  );
}

/** With what the document's other copies supplied. */
export function withSupplements(project: Project, document: number, record: DocumentRecord): DocumentRecord {
  const stored = readStored(project, document);
  if (!stored) return record;
  const hasFooter =
    stored.key === record.id && isKeyedByDigest(record) && stored.text.startsWith(record.text.trimEnd());
  const blind = readParties(project, document).filter(
    ({ role, address, name }) =>
      role === 'bcc' &&
      !record.parties.some((own) => (address ? own.address === address : own.name === name)),
  );
  return {
    ...record,
    title: record.title || stored.title,
    text: hasFooter ? stored.text : record.text,
    date: stored.shifted && stored.key === record.id ? stored.date : (record.date ?? stored.date),
    parties: [...record.parties, ...blind],
    patent: record.patent && withStoredDetails(project, document, record.patent),
  };
}

/** Whether the record differs only by what format 1 did not keep: digests of files, marks and the like. */
export function onlyCompletes(project: Project, document: number, record: DocumentRecord): boolean {
  if (!record.mail || readStored(project, document)?.key !== record.id) return false;
  const mail = { ...record.mail, attachmentDigests: undefined, marks: undefined, unsubscribe: undefined };
  return hasContent(project, document, { ...record, mail });
}

/** Apart from its id, its label and its citations. */
export function hasContent(project: Project, document: number, record: DocumentRecord): boolean {
  const stored = readStored(project, document);
  const spell = ({ role, address, name }: DocumentRecord['parties'][0]): string =>
    `${role} ${address} ${name}`;
  return (
    stored?.kind === record.kind &&
    stored.title === record.title.toWellFormed() &&
    stored.date === record.date &&
    stored.text === record.text.toWellFormed() &&
    stored.claims === (record.patent?.claims ?? '') &&
    stored.html === (record.html?.toWellFormed() ?? null) &&
    stored.details === JSON.stringify(detailsOf(record)) &&
    hasPatentDetails(project, document, record.patent) &&
    readParties(project, document).map(spell).join() === record.parties.map(spell).join()
  );
}

function setKey(project: Project, document: number, key: string): void {
  project.run(
    'UPDATE OR REPLACE links SET source = ? WHERE NOT listed AND origin AND source = (SELECT key FROM documents WHERE id = ?)',
    key,
    document,
  );
  project.run('UPDATE documents SET key = ? WHERE id = ?', key, document);
}

/** The document's present id, and those of its shifted copies, go on naming `heir`. */
export function rememberKeys(project: Project, document: number, heir = document): void {
  project.run(
    `REPLACE INTO former_keys SELECT key, @heir FROM documents WHERE id = @document AND key NOT LIKE @released
     UNION SELECT key, @heir FROM shifted_copies WHERE document = @document
     UNION SELECT key, @heir FROM former_keys WHERE document = @document`,
    { document, heir, released: `${RELEASED}%` },
  );
}

export function forgetDocuments(project: Project, documents: number[]): void {
  if (documents.length === 0) return;
  // One pass for all, since fingerprints have no index by document.
  project.run(
    'DELETE FROM fingerprints WHERE document IN (SELECT value FROM json_each(?))',
    JSON.stringify(documents),
  );
}

/** Frees the ids of rows that are about to get others, since one row's new id may be another's old one. */
export function releaseKeys(project: Project, documents: number[]): void {
  forgetDocuments(project, documents);
  for (const document of documents) {
    rememberKeys(project, document);
    project.run('DELETE FROM aliases WHERE document = ?', document);
    setKey(project, document, `${RELEASED}${document}`);
  }
}

/** For released rows that got no new id after all. Each takes its old one back, where that is still free. */
export function restoreKeys(project: Project, documents: number[]): void {
  for (const document of documents) {
    const sql = 'SELECT key FROM former_keys WHERE document = ? AND key NOT IN (SELECT key FROM documents)';
    setKey(project, document, project.value<string>(sql, document) ?? `document ${document}`);
  }
}

/** Whether anything changed. */
export function correctDocument(project: Project, document: number, given: DocumentRecord): boolean {
  const key = readStored(project, document)?.key ?? given.id;
  // Two versions of a message may share a digest, which is then the first one's id.
  const isTaken = (documentWithKey(project, given.id, { former: false }) ?? document) !== document;
  const record = isTaken ? { ...given, id: key, fingerprints: [key] } : given;
  const { id, kind, title, date } = record;
  assignFingerprints(project, record, document);
  replaceAttachments(project, document, record);
  const isRenamed = key !== id;
  if (!isRenamed && hasContent(project, document, record)) return false;
  if (isRenamed) {
    rememberKeys(project, document);
    setKey(project, document, id);
    if (isKeyedByDigest(record)) project.run('DELETE FROM shifted_copies WHERE document = ?', document);
  }
  // Its earlier words must not stay behind.
  forgetPreparedText(project);
  project.run('UPDATE documents SET kind = ?, title = ?, date = ? WHERE id = ?', kind, title, date, document);
  project.run('DELETE FROM participants WHERE document = ?', document);
  project.run('DELETE FROM classes WHERE document = ?', document);
  deletePatentDetails(project, document);
  dropPlacementsOfDocument(project, document);
  insertContent(project, document, record);
  return true;
}

export function assignFingerprints(project: Project, record: DocumentRecord, document: number): void {
  for (const text of record.fingerprints)
    project.run('INSERT OR IGNORE INTO fingerprints VALUES (?, ?)', digestOf(text), document);
}

/** A label from a table of labels stands. */
export function correctLabel(project: Project, document: number, label: string | null): void {
  const sql = `UPDATE table_labels SET replaced = ? WHERE id = (SELECT min(id) FROM table_labels WHERE document = ?)`;
  if (project.run(sql, label, document).changes === 0)
    project.run('UPDATE documents SET label = ? WHERE id = ?', label, document);
}

/** Before `document` is folded into `heir`, whose own work stands. Returns a label that gave way. */
export function handOverWork(project: Project, document: number, heir: number): string | undefined {
  rememberKeys(project, document, heir);
  for (const table of ['labels', 'judgements', 'series', 'table_labels'])
    project.run(`UPDATE OR IGNORE ${table} SET document = ? WHERE document = ?`, heir, document);
  return project.value(
    'SELECT label FROM labels WHERE document = ? AND label NOT NULL AND label IS NOT (SELECT label FROM labels WHERE document = ?)',
    document,
    heir,
  );
}

export function hasOwnWork(project: Project, document: number): boolean {
  const sql = `SELECT 1 FROM labels WHERE document = @document AND label NOT NULL
    UNION ALL SELECT 1 FROM findings WHERE document = @document
    UNION ALL SELECT 1 FROM rejections WHERE document = @document
    UNION ALL SELECT 1 FROM tags WHERE document = @document UNION ALL SELECT 1 FROM notes WHERE document = @document`;
  return project.value(sql, { document }) !== undefined;
}

/** A document that was removed, under which further fingerprints can be kept out. */
export function anyRemovedDocument(project: Project): number | undefined {
  return project.value('SELECT document FROM fingerprints WHERE document NOT IN (SELECT id FROM documents)');
}

export function readFormerKeys(
  project: Project,
): { id: number; key: string; present: string; isDigest: number }[] {
  return project.rows(
    `SELECT id, former_keys.key, documents.key AS present, ${IS_DIGEST} AS isDigest
     FROM former_keys JOIN documents ON id = document
     WHERE former_keys.key NOT IN (SELECT key FROM documents) ORDER BY former_keys.key`,
  );
}
