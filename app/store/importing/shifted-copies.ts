// A document may stand for copies whose Dates differ by whole hours. Each copy's own heading is kept, so that
// they can be parted again when later mail shows that they were sent separately.

import type { DocumentRecord, MailDetails } from '../../protocol/records.ts';
import { type DocumentDetails, readParties, keyOfDocument } from '../documents/documents.ts';
import { digestOf } from '../fingerprint-digest.ts';
import { shareAttachments } from './attachments.ts';
import { documentWithFingerprint } from './fingerprints.ts';
import type { Project } from '../project.ts';
import { handOverNote } from '../tags/notes.ts';
import { handOverTags } from '../tags/tags.ts';

const HOUR = 3_600_000;

/** For a line of the ledger: its file, if that holds other messages too, as an mbox or a PST does. */
export const MAILBOX_FILE = `(SELECT path FROM sources WHERE sources.id = ledger.source AND EXISTS (
  SELECT 1 FROM ledger AS other WHERE other.source = ledger.source AND other.id != ledger.id
    AND other.position NOT LIKE '%attached message%'))`;

export type StoredMessage = DocumentRecord & { date: number; mail: MailDetails };

/** A message as it was found under one Date. */
export interface Copy {
  document: number;
  record: StoredMessage;
  /** The ids of its lines in the ledger. */
  lines: number[];
  custodians: string[];
  folders: string[];
}

/** Nothing for a row of a table, which its id alone identifies. */
export function readCopies(project: Project, document: number): Copy[] {
  const [{ key, details, html, label, ...stored }] = project.rows<
    Pick<StoredMessage, 'title' | 'text' | 'date'> & {
      key: string;
      details: string;
      html: string | null;
      label: string | null;
    }
  >(
    'SELECT key, title, date, label, details, text, html FROM documents JOIN bodies ON document = id WHERE id = ?',
    document,
  );
  const { mail, fields } = JSON.parse(details) as DocumentDetails;
  if (!mail || documentWithFingerprint(project, key) === undefined) return [];
  const own: StoredMessage = {
    ...{ kind: 'mail', id: key, fingerprints: [key], cites: [], mail, fields, ...stored },
    ...{ html: html ?? undefined, label: label ?? undefined, parties: readParties(project, document) },
  };
  const headings = project.column<string>('SELECT heading FROM shifted_copies WHERE document = ?', document);
  const records = headings.map((json) => ({ ...own, ...(JSON.parse(json) as Partial<StoredMessage>) }));
  const lines = project.rows<{ id: number; date: number | null; custodian: string; folder: string }>(
    `SELECT id, date, custodian, json_array(custodian, folder, ${MAILBOX_FILE}) AS folder FROM ledger
     WHERE document = ? ORDER BY outcome != 'kept', id`,
    document,
  );
  if (records.length === 0) records.push(own);
  const byRecord = Map.groupBy(lines, ({ date }) => {
    const gap = (record: StoredMessage): number => Math.abs(record.date - (date ?? own.date));
    return records.reduce((nearest, record) => (gap(record) < gap(nearest) ? record : nearest));
  });
  return records.map((record) => {
    const found = byRecord.get(record) ?? [];
    const custodians = [...new Set(found.map(({ custodian }) => custodian))];
    const folders = [...new Set(found.map(({ folder }) => folder))];
    return { document, record, lines: found.map(({ id }) => id), custodians, folders };
  });
}

/** Whether the analyst's work or a stored result could refer to it. `prepared` is the last document that any result knows. */
export function isInUse(project: Project, { document, record }: Copy, prepared: number): boolean {
  const sql = `SELECT 1 FROM labels WHERE document = @document
    UNION ALL SELECT 1 FROM tags WHERE document = @document
    UNION ALL SELECT 1 FROM rejections WHERE document = @document
    UNION ALL SELECT 1 FROM notes WHERE document = @document
    UNION ALL SELECT 1 FROM findings WHERE document = @document
    UNION ALL SELECT 1 FROM series WHERE document = @document
    UNION ALL SELECT 1 FROM runs WHERE @document <= @prepared
    UNION ALL SELECT 1 FROM edits WHERE @document <= @prepared AND (instr(changes, '"labels"')
      OR instr(changes, '"tags","key":[' || CAST(@document AS INTEGER) || ',')
      OR instr(changes, '"notes","key":' || CAST(@document AS INTEGER) || ','))
    UNION ALL SELECT 1 FROM models WHERE @document <= @prepared
    UNION ALL SELECT 1 FROM documents WHERE id = @document AND id <= @prepared AND label NOT NULL
    UNION ALL SELECT 1 FROM links WHERE @document <= @prepared AND @key IN (source, target)`;
  return project.value(sql, { document, prepared, key: record.id }) !== undefined;
}

/** Deletes each key's document, and hands its tags, note, rules, analyses, fingerprints and lines of the ledger to the value's. */
export function foldDocuments(project: Project, successors: Map<number, number>): void {
  if (successors.size === 0) return;
  // One pass for all, since fingerprints have no index by document.
  const moved = project.rows<{ digest: Buffer; document: number }>(
    'SELECT digest, document FROM fingerprints WHERE document IN (SELECT value FROM json_each(?))',
    JSON.stringify([...successors.keys()]),
  );
  for (const { digest, document } of moved)
    project.run('UPDATE fingerprints SET document = ? WHERE digest = ?', successors.get(document), digest);
  for (const [document, successor] of successors) {
    const parties = project.column<number>('SELECT party FROM participants WHERE document = ?', document);
    project.run(
      `UPDATE OR REPLACE ledger SET document = ?, outcome = 'duplicate' WHERE document = ?`,
      successor,
      document,
    );
    project.run('UPDATE label_conflicts SET document = ? WHERE document = ?', successor, document);
    shareAttachments(project, document, successor);
    handOverTags(project, document, successor);
    handOverNote(project, document, successor);
    for (const table of ['rule_documents', 'chosen_documents', 'findings', 'work_conflicts'])
      project.run(`UPDATE OR IGNORE ${table} SET document = ? WHERE document = ?`, successor, document);
    project.run('DELETE FROM documents WHERE id = ?', document);
    project.run(
      `DELETE FROM parties WHERE id IN (SELECT value FROM json_each(?))
       AND NOT EXISTS (SELECT 1 FROM participants WHERE party = parties.id)
       AND id NOT IN (SELECT party FROM person_names UNION ALL SELECT party FROM party_moves UNION ALL SELECT anchor FROM party_moves
       UNION ALL SELECT party FROM owner_parents UNION ALL SELECT parent FROM owner_parents)`,
      JSON.stringify(parties),
    );
  }
}

/** Lets the record become a document of its own again. */
export function forgetFingerprints(project: Project, { id, fingerprints }: DocumentRecord): void {
  project.run('DELETE FROM shifted_copies WHERE key = ?', id);
  for (const text of fingerprints) project.run('DELETE FROM fingerprints WHERE digest = ?', digestOf(text));
}

/** Records that the document stands for just these copies, earliest first. It takes the earliest Date. */
export function saveCopies(project: Project, document: number, copies: Copy[]): void {
  const key = keyOfDocument(project, document);
  const own = copies.find(({ record }) => record.id === key) ?? copies[0];
  project.run('UPDATE documents SET date = ? WHERE id = ?', copies[0].record.date, document);
  project.run('DELETE FROM shifted_copies WHERE document = ?', document);
  for (const copy of copies) {
    const { id, fingerprints, date, parties, mail, fields } = copy.record;
    if (copies.length > 1) {
      const heading = JSON.stringify({ id, fingerprints, date, parties, mail, fields });
      project.run('REPLACE INTO shifted_copies VALUES (?, ?, ?)', id, document, heading);
    }
    const reason = copy === own ? 'Another copy of a message that was kept.' : explainShift(copy, own);
    copy.lines.forEach((line, at) => {
      const isKept = copy === own && at === 0;
      project.run('UPDATE ledger SET document = ?, date = ? WHERE id = ?', document, date, line);
      if (isKept || copy !== own || copy.document !== document)
        project.run(
          'UPDATE ledger SET outcome = ?, reason = ?, cause = NULL WHERE id = ?',
          isKept ? 'kept' : 'duplicate',
          isKept ? '' : reason,
          line,
        );
    });
  }
}

function explainShift({ record }: Copy, { record: kept }: Copy): string {
  const hours = Math.round((record.date - kept.date) / HOUR);
  const shift = `${Math.abs(hours)} ${Math.abs(hours) === 1 ? 'hour' : 'hours'} ${hours > 0 ? 'later' : 'earlier'}`;
  const evidence =
    record.mail.messageId && record.mail.messageId === kept.mail.messageId
      ? 'it has the same Message-ID'
      : 'no folder holds both';
  return `A copy of a message that was kept, dated exactly ${shift}: its people, subject and text are the same, and ${evidence}. The document has the earliest date.`;
}

/** The ids that copies had or would have had as documents of their own. */
export function readCopyKeys(project: Project): { id: number; key: string }[] {
  return project.rows(
    'SELECT document AS id, key FROM shifted_copies WHERE key NOT IN (SELECT key FROM documents) ORDER BY key',
  );
}

export interface RemovedMail {
  document: number;
  /** The rest is null for what was removed in format 1. */
  date: number | null;
  custodian: string | null;
  folder: string | null;
  file: string | null;
}

export function readRemovedMail(project: Project): RemovedMail[] {
  return project.rows('SELECT document, date, custodian, folder, file FROM removed_mail');
}
