import type { Outcome } from '../../protocol/ledger.ts';
import type { DocumentRecord, SeriesRecord } from '../../protocol/records.ts';
import { replaceAttachments, supplyAttachments } from './attachments.ts';
import { compareCopies, type FirstCopy, suppliesText } from './copies.ts';
import { type DocumentDetails, documentWithKey } from '../documents/documents.ts';
import { addCitations } from './links.ts';
import { digestOf } from '../fingerprint-digest.ts';
import { findExported } from './exported-copies.ts';
import { documentWithFingerprint } from './fingerprints.ts';
import { addImportedTags } from '../load-files/load-files.ts';
import { addParticipants, type PartyIds, supplyRecipients } from './participants.ts';
import { supplyPatentDetails } from '../patents/details.ts';
import type { Project } from '../project.ts';
import { type Placement, placeMessage } from './versions.ts';

/** What became of one record. */
export interface RecordOutcome {
  outcome: Outcome;
  reason: string;
  /** The reasons that later imports and removals act on. */
  cause?: 'removed' | 'other-text';
  document: number | null;
  /** Where it stands for more than one. */
  records?: number;
  /** A duplicate's own date, which need not be its document's. */
  date?: number | null;
  /** The document that the record was wrongly taken for a copy of. */
  partedFrom?: number;
}

export interface AddOutcome extends RecordOutcome {
  /** The record is taken for a copy, but says something else. */
  differs?: boolean;
}

export const REMOVED: RecordOutcome = {
  outcome: 'excluded',
  reason: 'Removed from the project by the analyst.',
  cause: 'removed',
  document: null,
};

export const REMOVED_SHIFTED: RecordOutcome = {
  ...REMOVED,
  reason: 'A copy of a message that the analyst removed, with its Date shifted by whole hours.',
};

export const REMOVED_EXPORTED: RecordOutcome = {
  ...REMOVED,
  reason: 'An exported copy of a document that the analyst removed.',
};

function place(project: Project, found: DocumentRecord): Placement {
  const isMessage = found.mail && found.fingerprints[0] === found.id;
  const placement: Placement = isMessage
    ? placeMessage(project, found)
    : {
        record: found,
        known: found.fingerprints
          .map((text) => documentWithFingerprint(project, text))
          .find((id) => id !== undefined),
      };
  placement.known ??= documentWithKey(project, placement.record.id, { former: false });
  placement.known ??= findExported(project, found);
  return placement;
}

/** The document that the record repeats. It may have been removed since. */
export function findDocument(project: Project, record: DocumentRecord): number | undefined {
  return place(project, record).known;
}

/** Stores a new document, or ties the record to the one it repeats. Its citations are those of `source`. */
export function addDocument(
  project: Project,
  found: DocumentRecord,
  source?: number,
  partyIds?: PartyIds,
): AddOutcome {
  const { record, known, partedFrom } = place(project, found);
  const document = known ?? insertDocument(project, record, partyIds);
  for (const text of record.fingerprints)
    project.run('INSERT OR IGNORE INTO fingerprints VALUES (?, ?)', digestOf(text), document);
  const recordOutcome: AddOutcome =
    known === undefined
      ? { outcome: 'kept', reason: '', document }
      : absorb(project, known, record, partyIds);
  if (source !== undefined && recordOutcome !== REMOVED) addCitations(project, source, document, record);
  return partedFrom === undefined || recordOutcome === REMOVED
    ? recordOutcome
    : { ...recordOutcome, partedFrom };
}

function insertDocument(project: Project, record: DocumentRecord, partyIds?: PartyIds): number {
  const { id: key, kind, title, date, label = null } = record;
  const sql = 'INSERT INTO documents (key, kind, title, date, label) VALUES (?, ?, ?, ?, ?)';
  const id = Number(project.run(sql, key, kind, title, date, label).lastInsertRowid);
  insertContent(project, id, record, partyIds);
  if (record.files ?? record.mail?.attachments.length) replaceAttachments(project, id, record);
  addImportedTags(project, id, record.tags ?? []);
  return id;
}

export function detailsOf({ mail, patent, fields }: DocumentRecord): DocumentDetails {
  return { mail, classes: patent?.classes, family: patent?.family, fields };
}

export function insertContent(
  project: Project,
  id: number,
  record: DocumentRecord,
  partyIds?: PartyIds,
): void {
  const { text, html, patent, parties } = record;
  const body = [JSON.stringify(detailsOf(record)), text, patent?.claims ?? '', html ?? null];
  project.run(
    'REPLACE INTO bodies (document, details, text, claims, html) VALUES (?, ?, ?, ?, ?)',
    id,
    ...body,
  );
  addParticipants(project, id, parties, 0, partyIds);
  if (patent) supplyPatentDetails(project, id, patent);
  for (const symbol of patent?.classes ?? [])
    project.run('INSERT OR IGNORE INTO classes VALUES (?, ?)', id, symbol);
}

/** The first copy stands, but a later one supplies what it lacks: one patent export has abstracts, another citations. */
function absorb(project: Project, document: number, record: DocumentRecord, partyIds?: PartyIds): AddOutcome {
  const first = project.row<FirstCopy>(
    'SELECT key, title, text, claims FROM documents JOIN bodies ON document = id WHERE id = ?',
    document,
  );
  if (!first) return REMOVED;
  const sql = `UPDATE documents SET (date, label, title) = (ifnull(date, @date), ifnull(label, @label), iif(title = '', @title, title))
    WHERE id = @document AND (date IS NULL OR label IS NULL AND @label NOT NULL OR title = '')`;
  project.run(sql, { date: record.date, label: record.label ?? null, title: record.title, document });
  const { footer, ...comparison } = compareCopies(first, record);
  const recordOutcome: AddOutcome = { outcome: 'duplicate', document, date: record.date, ...comparison };
  if (footer)
    project.run(
      'UPDATE bodies SET text = ? WHERE document = ?',
      `${first.text.trimEnd()}\n\n${footer}`,
      document,
    );
  if (suppliesText(first, record)) {
    project.run('UPDATE documents SET kind = ? WHERE id = ?', record.kind, document);
    if (record.parties.length > 0) project.run('DELETE FROM participants WHERE document = ?', document);
    insertContent(project, document, record);
    replaceAttachments(project, document, record);
  } else if (record.kind === 'mail') supplyRecipients(project, document, record.parties, partyIds);
  supplyAttachments(project, document, record);
  if (record.patent) supplyPatentDetails(project, document, record.patent);
  return recordOutcome;
}

/** New steps extend a stored series; a step that is there already keeps its value. */
export function addSeries(
  project: Project,
  document: number,
  { steps, values, dated }: SeriesRecord,
): AddOutcome {
  const stored = project.value<string>('SELECT points FROM series WHERE document = ?', document);
  const before = JSON.parse(stored ?? '{"steps":[],"values":[]}') as Omit<SeriesRecord, 'id'>;
  const points = new Map(before.steps.map((step, at) => [step, before.values[at]]));
  const differs = steps.some((step, at) => (points.get(step) ?? values[at]) !== values[at]);
  steps.forEach((step, at) => points.set(step, points.get(step) ?? values[at]));
  const merged = [...points.keys()].sort((first, second) => first - second);
  project.run(
    'REPLACE INTO series VALUES (?, ?)',
    document,
    JSON.stringify({
      steps: merged,
      values: merged.map((step) => points.get(step)),
      dated: before.dated ?? dated,
    }),
  );
  if (stored === undefined) return { outcome: 'kept', reason: '', document };
  const added = `Same id as an earlier series, to which it added ${merged.length - before.steps.length} steps`;
  return {
    outcome: 'duplicate',
    reason: differs ? `${added}; where values differ, the earlier were kept.` : `${added}.`,
    document,
    differs,
  };
}
