/** What models learn from: labels, series and columns of numbers, each by document id, in the caller's analysis. */
import { isMember } from '../analyses/analyses.ts';
import type { Project } from '../project.ts';

/** Enough to tell which columns a table has. */
const DOCUMENTS_SAMPLED = 2000;

export function readLabels(project: Project): Map<number, string> {
  return byDocument(
    project,
    `SELECT document, label AS value FROM document_labels WHERE label != '' AND ${isMember(project)}`,
  );
}

export function countByLabel(project: Project): { label: string; count: number }[] {
  return project.rows(
    `SELECT label, count(*) AS count FROM document_labels WHERE label != '' AND ${isMember(project)}
     GROUP BY label ORDER BY count DESC, label`,
  );
}

export function countSeries(project: Project): number {
  return project.value<number>(`SELECT count(*) FROM series WHERE ${isMember(project)}`) ?? 0;
}

/** In the order of their ids. */
export function readSeries(project: Project): Map<number, Float64Array> {
  const rows = project.each<{ document: number; json: string }>(
    `SELECT document, points -> 'values' AS json FROM series WHERE ${isMember(project)} ORDER BY document`,
  );
  return new Map(
    Iterator.from(rows).map(({ document, json }) => [
      document,
      Float64Array.from(JSON.parse(json) as number[]),
    ]),
  );
}

export function readSeriesSteps(project: Project): Map<number, { steps: number[]; dated: boolean }> {
  const rows = project.each<{ document: number; json: string; dated: number | null }>(
    `SELECT document, points -> 'steps' AS json, points ->> 'dated' AS dated FROM series WHERE ${isMember(project)}`,
  );
  return new Map(
    Iterator.from(rows).map(({ document, json, dated }) => [
      document,
      { steps: JSON.parse(json) as number[], dated: dated === 1 },
    ]),
  );
}

export function readColumn(project: Project, name: string): Map<number, string> {
  return byDocument(
    project,
    `SELECT document, field.value FROM bodies, json_each(details, '$.fields') AS field
     WHERE field.key = ? AND ${isMember(project)}`,
    name,
  );
}

/** The file that each document was read from. */
export function readOrigins(project: Project): Map<number, { path: string; format: string }> {
  const rows = project.each<{ document: number; path: string; format: string }>(
    `SELECT document, path, format FROM ledger JOIN sources ON sources.id = source
     WHERE outcome = 'kept' AND document IS NOT NULL`,
  );
  return new Map(Iterator.from(rows).map(({ document, ...origin }) => [document, origin]));
}

/** Some cells of each of the tables' own columns, from documents spread over the project. */
export function sampleColumns(project: Project): Map<string, string[]> {
  const cells = project.rows<{ name: string; value: string }>(
    `SELECT field.key AS name, field.value FROM bodies, json_each(details, '$.fields') AS field
     WHERE document IN (SELECT id FROM documents WHERE id % (SELECT 1 + count(*) / ? FROM documents) = 0)`,
    BigInt(DOCUMENTS_SAMPLED),
  );
  const columns = Map.groupBy(cells, ({ name }) => name);
  return new Map(columns.entries().map(([name, column]) => [name, column.map(({ value }) => value)]));
}

function byDocument(project: Project, sql: string, ...bindings: unknown[]): Map<number, string> {
  const rows = project.each<{ document: number; value: string }>(sql, ...bindings);
  return new Map(Iterator.from(rows).map(({ document, value }) => [document, value]));
}
