// The files that were read, and their lines in the ledger, as they are read again or moved.

import type { ImportRequest } from '../../protocol/importing.ts';
import type { Outcome } from '../../protocol/ledger.ts';
import type { Origin, SeriesRecord } from '../../protocol/records.ts';
import { addSeries, type RecordOutcome } from './add-document.ts';
import type { Project } from '../project.ts';

export interface StoredSource {
  id: number;
  path: string;
  input: string;
  format: string;
  bytes: number | null;
  sha256: string | null;
  skipped: string | null;
  /** Format 1 read it, and did not record which links it gave. */
  untraced: number;
}

export interface LedgerLine {
  id: number;
  source: number;
  position: string;
  outcome: Outcome;
  reason: string;
  /** Null for a record that was removed. */
  document: number | null;
  custodian: string;
  folder: string;
}

const AMONG = 'IN (SELECT value FROM json_each(?))';

export function findSource(project: Project, path: string): StoredSource | undefined {
  return project.row('SELECT * FROM sources WHERE path = ?', path);
}

export function listInputs(project: Project): string[] {
  // Each step leaps over all the files of one input.
  return project.column(
    `WITH RECURSIVE inputs(name) AS (
       SELECT min(input) FROM sources
       UNION ALL SELECT (SELECT min(input) FROM sources WHERE input > name) FROM inputs WHERE name NOT NULL)
     SELECT name FROM inputs WHERE name NOT NULL ORDER BY (SELECT min(id) FROM sources WHERE input = name)`,
  );
}

/** Without earlier versions. */
export function listPathsOfInput(project: Project, input: string): string[] {
  return project.column('SELECT path FROM sources WHERE input = ? AND version_of IS NULL ORDER BY id', input);
}

export function lastSource(project: Project): number {
  return project.value<number>('SELECT ifnull(max(id), 0) FROM sources') ?? 0;
}

export function sourceOfLine(project: Project, line: number): number | undefined {
  return project.value('SELECT source FROM ledger WHERE id = ?', line);
}

/** Without the separator that ends the root of a drive or a share. */
export function stemOf(path: string): string {
  return path.replace(/[\\/]$/, '');
}

/** The files of an input, or one file, without their earlier versions. */
export function listSourcesOf(project: Project, path: string): StoredSource[] {
  return project.rows(
    `SELECT * FROM sources WHERE version_of IS NULL AND (input = @path OR path = @path
       OR substr(path, 1, length(@stem) + 1) IN (@stem || '/', @stem || '\\', @stem || '!')) ORDER BY id`,
    { path, stem: stemOf(path) },
  );
}

export function listPathsOfFormat(project: Project, prefix: string): string[] {
  return project.column(`SELECT path FROM sources WHERE format GLOB ? || '*' AND version_of IS NULL`, prefix);
}

export function listEarlierVersions(project: Project, source: number): number[] {
  return project.column('SELECT id FROM sources WHERE version_of = ?', source);
}

/** A place in the ledger, under the old hash, for what an edited file no longer holds. */
export function addEarlierVersion(project: Project, { id, path, input, ...file }: StoredSource): number {
  let number = 1;
  while (findSource(project, `${path} (earlier version ${number})`)) number++;
  return Number(
    project.run(
      'INSERT INTO sources (path, input, format, bytes, sha256, version_of, untraced) VALUES (?, ?, ?, ?, ?, ?, ?)',
      ...[
        `${path} (earlier version ${number})`,
        input,
        file.format,
        file.bytes,
        file.sha256,
        id,
        file.untraced,
      ],
    ).lastInsertRowid,
  );
}

export function dropEmptyVersions(project: Project): void {
  project.run(
    `DELETE FROM sources WHERE version_of NOT NULL AND NOT EXISTS (SELECT 1 FROM ledger WHERE source = sources.id)
     AND NOT EXISTS (SELECT 1 FROM links WHERE origin = sources.id)`,
  );
}

export function markTraced(project: Project, sources: number[]): void {
  project.run(`UPDATE sources SET untraced = 0 WHERE id ${AMONG}`, JSON.stringify(sources));
}

export function moveSource(project: Project, id: number, path: string, input: string): void {
  project.run(
    `UPDATE OR IGNORE sources SET input = @input, path = @path || substr(path, (SELECT length(path) + 1 FROM sources WHERE id = @id))
     WHERE version_of = @id`,
    { id, path, input },
  );
  project.run('UPDATE sources SET path = ?, input = ?, stamp = NULL WHERE id = ?', path, input, id);
}

/** A request that `rewrite` gives nothing for is forgotten. */
export function rewriteImports(
  project: Project,
  rewrite: (request: ImportRequest) => ImportRequest | undefined,
): void {
  for (const json of project.column<string>('SELECT request FROM imports')) {
    const request = rewrite(JSON.parse(json) as ImportRequest);
    if (request)
      project.run(
        'UPDATE OR REPLACE imports SET request = ? WHERE request = ?',
        JSON.stringify(request),
        json,
      );
    else project.run('DELETE FROM imports WHERE request = ?', json);
  }
}

/** Those of documents, and of records that were removed. */
export function readLines(project: Project, source: number): LedgerLine[] {
  return project.rows(
    `SELECT id, source, position, outcome, reason, document, custodian, folder FROM ledger
     WHERE source = ? AND points IS NULL ORDER BY id`,
    source,
  );
}

export function countCopies(project: Project, document: number): number {
  return (
    project.value<number>('SELECT count(*) FROM ledger WHERE document = ? AND points IS NULL', document) ?? 0
  );
}

export function deleteLines(project: Project, lines: LedgerLine[]): void {
  for (const { id } of lines) project.run('DELETE FROM ledger WHERE id = ?', id);
}

/** In two steps, since copies of one document may change places. */
export function placeLines(project: Project, places: [line: LedgerLine, source: number, Origin][]): void {
  for (const [{ id }] of places) project.run('UPDATE ledger SET position = char(1) || id WHERE id = ?', id);
  for (const [{ id }, source, { position, custodian = '', folder = '' }] of places)
    project.run(
      'UPDATE OR REPLACE ledger SET source = ?, position = ?, custodian = ?, folder = ? WHERE id = ?',
      ...[source, position, custodian, folder, id],
    );
}

export function explainLine(
  project: Project,
  { id }: LedgerLine,
  { reason, cause }: Pick<RecordOutcome, 'reason' | 'cause'>,
): void {
  project.run('UPDATE ledger SET reason = ?, cause = ? WHERE id = ?', reason, cause ?? null, id);
}

/** A series is made of those of all its lines, so each line keeps its own. */
export function keepPoints(project: Project, source: number, position: string, series: SeriesRecord): void {
  project.run(
    'UPDATE ledger SET points = ? WHERE source = ? AND position = ? AND document NOT NULL AND points IS NULL',
    ...[
      JSON.stringify({ steps: series.steps, values: series.values, dated: series.dated }),
      source,
      position,
    ],
  );
}

/** Returns the documents whose series changed. */
export function withdrawSeries(project: Project, sources: number[]): number[] {
  const documents = new Set(
    project.column<number>(
      `DELETE FROM ledger WHERE source ${AMONG} AND points NOT NULL RETURNING document`,
      JSON.stringify(sources),
    ),
  );
  for (const document of documents) {
    project.run('DELETE FROM series WHERE document = ?', document);
    const sql = 'SELECT id, points FROM ledger WHERE document = ? AND points NOT NULL ORDER BY id';
    for (const { id, points } of project.rows<{ id: number; points: string }>(sql, document)) {
      const { outcome, reason } = addSeries(project, document, JSON.parse(points) as SeriesRecord);
      project.run('UPDATE ledger SET outcome = ?, reason = ? WHERE id = ?', outcome, reason, id);
    }
  }
  return [...documents];
}

/** Call before the label is set. */
export function noteTableLabel(project: Project, source: number, document: number, label: string): void {
  project.run(
    `INSERT INTO table_labels (source, document, label, replaced) SELECT @source, id, @label, label FROM documents
     WHERE id = @document AND NOT (label IS @label AND EXISTS (
       SELECT 1 FROM table_labels WHERE document = @document AND source = @source AND label = @label))`,
    { source, document, label },
  );
}

/** Each document gets the label that it would have had without these tables of labels. */
export function withdrawLabels(project: Project, sources: number[]): void {
  const json = JSON.stringify(sources);
  for (const document of project.column<number>(
    `SELECT DISTINCT document FROM table_labels WHERE source ${AMONG}`,
    json,
  )) {
    const original = project.value(
      'SELECT replaced FROM table_labels WHERE document = ? ORDER BY id',
      document,
    );
    project.run(`DELETE FROM table_labels WHERE document = ? AND source ${AMONG}`, document, json);
    project.run('UPDATE table_labels SET replaced = ? WHERE document = ?', original, document);
    const latest = project.value(
      'SELECT label FROM table_labels WHERE document = ? ORDER BY id DESC',
      document,
    );
    project.run('UPDATE documents SET label = ? WHERE id = ?', latest ?? original, document);
  }
}
