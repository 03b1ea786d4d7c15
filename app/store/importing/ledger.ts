import type { ImportRequest } from '../../protocol/importing.ts';
import type {
  InputTally,
  LedgerRow,
  LedgerSummary,
  Notice,
  Outcome,
  SkippedFile,
  SourceRow,
  Tally,
} from '../../protocol/ledger.ts';
import type { Origin } from '../../protocol/records.ts';
import { countDocumentsWithLabelConflicts } from './imported-labels.ts';
import type { RecordOutcome } from './add-document.ts';
import { countAttachments } from '../attachments/outcomes.ts';
import { countMarks } from '../documents/marks.ts';
import { countLinks } from '../documents/overview.ts';
import type { OriginalColumns } from './originals.ts';
import type { Project } from '../project.ts';
import { hasUnfinishedImport } from './unfinished.ts';

export function beginImport(project: Project, request: ImportRequest): void {
  project.run(
    `INSERT INTO imports (request, at, finished, turn) VALUES (?, ?, 0, (SELECT ifnull(max(turn), 0) + 1 FROM imports))
     ON CONFLICT DO UPDATE SET finished = 0, unread = NULL, turn = excluded.turn,
       taken_out = iif(finished, '[]', taken_out)`,
    JSON.stringify(request),
    new Date().toISOString(),
  );
}

export function finishImport(project: Project, request: ImportRequest): void {
  project.run('UPDATE imports SET finished = 1 WHERE request = ?', JSON.stringify(request));
}

/** Those begun by the time `at`, oldest first. */
export function listImports(project: Project, at: string): ImportRequest[] {
  return project
    .column<string>('SELECT request FROM imports WHERE at <= ? ORDER BY rowid', at)
    .map((json) => JSON.parse(json) as ImportRequest);
}

/** The one that was run last comes first, whether or not it had been run before. */
export function listLatestImports(project: Project): ImportRequest[] {
  return project
    .column<string>('SELECT request FROM imports ORDER BY turn DESC, rowid DESC')
    .map((json) => JSON.parse(json) as ImportRequest);
}

export function addSource(project: Project, path: string, input: string): number {
  return Number(project.run('INSERT INTO sources (path, input) VALUES (?, ?)', path, input).lastInsertRowid);
}

/** Starts another reading of a file. Complaints from the earlier one go, since it may have been mended. */
export function resetSource(project: Project, known: number, keepRemoved: boolean): void {
  project.run(
    `DELETE FROM ledger WHERE source = ? AND document IS NULL AND NOT (? AND cause IS 'removed')`,
    known,
    Number(keepRemoved),
  );
  project.run('DELETE FROM notices WHERE source = ?', known);
  // That a label was replaced cannot be found again, so it stays on record.
  project.run(`DELETE FROM label_conflicts WHERE source = ? AND outcome != 'replaced'`, known);
  project.run('UPDATE sources SET skipped = NULL, stamp = NULL WHERE id = ?', known);
}

export function describeSource(
  project: Project,
  source: number,
  file: { format: string; bytes: number; sha256: string; stamp?: string },
): void {
  project.run(
    'UPDATE sources SET format = ?, bytes = ?, sha256 = ?, stamp = ? WHERE id = ?',
    file.format,
    file.bytes,
    file.sha256,
    file.stamp ?? null,
    source,
  );
}

/** A file whose documents an earlier import kept is still their source. */
export function skipSource(project: Project, source: number, reason: string): void {
  project.run(
    `UPDATE sources SET skipped = @reason
     WHERE id = @source AND NOT EXISTS (SELECT 1 FROM ledger WHERE source = @source AND document NOT NULL)`,
    { reason, source },
  );
}

export function addNotice(project: Project, source: number, message: string): void {
  project.run('INSERT OR IGNORE INTO notices VALUES (?, ?)', source, message);
}

/** A record that is in the ledger already keeps its line. */
export function enterRecord(
  project: Project,
  source: number,
  origin: Origin,
  { outcome, reason, cause, document, records = 1, date = null, partedFrom }: RecordOutcome,
  original?: OriginalColumns,
): void {
  if (partedFrom !== undefined) {
    const sql = `DELETE FROM ledger WHERE source = ? AND position = ? AND document = ? AND outcome = 'duplicate'`;
    project.run(sql, source, origin.position, partedFrom);
  }
  project.run(
    `INSERT INTO ledger (source, position, outcome, reason, cause, document, custodian, folder, records, date, original, frame)
     VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET original = excluded.original, frame = excluded.frame`,
    ...[
      source,
      origin.position,
      outcome,
      reason,
      cause ?? null,
      document,
      origin.custodian ?? '',
      origin.folder ?? '',
      records,
      date,
      ...(original ?? [null, null]),
    ],
  );
}

const TALLY = `total(records) AS found,
  total(records) FILTER (WHERE outcome = 'kept') AS kept,
  total(records) FILTER (WHERE outcome = 'duplicate') AS duplicates,
  total(records) FILTER (WHERE outcome = 'excluded') AS excluded,
  total(records) FILTER (WHERE outcome = 'failed') AS failed`;

export function summariseLedger(project: Project): LedgerSummary {
  const [tally] = project.rows<Tally>(`SELECT ${TALLY} FROM ledger`);
  const inputs = project.rows<Omit<InputTally, 'formats'> & { formats: string }>(
    `SELECT input, ${TALLY}, count(DISTINCT sources.id) AS files, count(skipped) AS skippedFiles,
       json_group_array(DISTINCT format) FILTER (WHERE format != '') AS formats,
       (SELECT count(*) FROM label_conflicts c JOIN sources s ON s.id = c.source WHERE s.input = sources.input) AS labelConflicts
     FROM sources LEFT JOIN ledger ON source = sources.id GROUP BY input ORDER BY min(sources.id)`,
  );
  return {
    ...tally,
    ...countLinks(project),
    marks: countMarks(project),
    attachments: countAttachments(project),
    inputs: inputs.map((input) => ({ ...input, formats: JSON.parse(input.formats) as string[] })),
    notices: project.rows<Notice>(
      'SELECT path AS source, message FROM notices JOIN sources ON id = source ORDER BY id',
    ),
    documentsWithLabelConflicts: countDocumentsWithLabelConflicts(project),
    unfinished: hasUnfinishedImport(project),
  };
}

/** With no limit, all of it. */
export interface LedgerPage {
  input?: string;
  source?: string;
  outcome?: Outcome;
  offset?: number;
  limit?: number;
}

const OF_INPUT = '(@input IS NULL OR input = @input)';
const PAGE = 'LIMIT @limit OFFSET @offset';

function bind({ input, source, outcome, offset = 0, limit = -1 }: LedgerPage): object {
  return { input: input ?? null, source: source ?? null, outcome: outcome ?? null, offset, limit };
}

export function eachSource(project: Project, page: LedgerPage = {}): IterableIterator<SourceRow> {
  return project.each(
    `SELECT path, format, bytes, sha256, version_of AS versionOf, ${TALLY} FROM sources LEFT JOIN ledger ON source = sources.id
     WHERE skipped IS NULL AND ${OF_INPUT} GROUP BY sources.id ORDER BY sources.id ${PAGE}`,
    bind(page),
  );
}

export function eachSkippedFile(project: Project, page: LedgerPage = {}): IterableIterator<SkippedFile> {
  return project.each(
    `SELECT path, skipped AS reason FROM sources WHERE skipped IS NOT NULL AND ${OF_INPUT} ORDER BY id ${PAGE}`,
    bind(page),
  );
}

export function eachRecord(project: Project, page: LedgerPage = {}): IterableIterator<LedgerRow> {
  return project.each(
    `SELECT path AS source, position, outcome, reason, document, key, custodian, folder, records
     FROM ledger JOIN sources ON sources.id = ledger.source LEFT JOIN documents ON documents.id = document
     WHERE ${OF_INPUT} AND (@source IS NULL OR path = @source) AND (@outcome IS NULL OR outcome = @outcome)
     ORDER BY ledger.id ${PAGE}`,
    bind(page),
  );
}
