// Each link is stored with the source that gave it, so that it goes when that source does.

import type { DocumentRecord, LinkRecord } from '../../protocol/records.ts';
import type { Project } from '../project.ts';

const TURN = '(SELECT ifnull(max(turn), 0) FROM imports)';

/** The origin of the links that format 1 stored. */
const UNKNOWN = 0;

export function addLinks(project: Project, origin: number, links: LinkRecord[]): void {
  const turn = project.value<number>(`SELECT ${TURN}`);
  for (const { source, target, weight = 1 } of links)
    project.run('REPLACE INTO links VALUES (?, ?, ?, ?, 1, ?)', source, target, origin, weight, turn);
}

/** What the record cites, and the further ids by which others may cite it. */
export function addCitations(
  project: Project,
  origin: number,
  document: number,
  record: DocumentRecord,
): void {
  const { cites: targets, otherIds = [] } = record;
  for (const alias of otherIds) project.run('INSERT OR IGNORE INTO aliases VALUES (?, ?)', document, alias);
  if (targets.length === 0) return;
  const [{ key, turn }] = project.rows<{ key: string; turn: number }>(
    `SELECT key, ${TURN} AS turn FROM documents WHERE id = ?`,
    document,
  );
  for (const target of targets)
    project.run('REPLACE INTO links VALUES (?, ?, ?, 1, 0, ?)', key, target, origin, turn);
}

/** Deletes what the sources gave before the present import, or hands it to the source `heir`. */
export function retireLinks(project: Project, sources: number[], heir?: number): number {
  if (sources.length === 0) return 0;
  const action = heir === undefined ? 'DELETE FROM links' : 'UPDATE links SET origin = @heir';
  return project.run(`${action} WHERE origin IN (SELECT value FROM json_each(@sources)) AND turn < ${TURN}`, {
    sources: JSON.stringify(sources),
    heir,
  }).changes;
}

export function hasLinksOfUnknownOrigin(project: Project): boolean {
  return project.value(`SELECT 1 FROM links WHERE origin = ${UNKNOWN}`) !== undefined;
}

export function attributeLinks(project: Project, path: string, links: LinkRecord[]): void {
  const sql = `UPDATE OR REPLACE links SET origin = (SELECT id FROM sources WHERE path = ?), listed = 1
    WHERE source = ? AND target = ? AND origin = ${UNKNOWN}`;
  for (const { source, target } of links) project.run(sql, path, source, target);
}

/** A link of unknown origin goes when a source is known to give it, or when none is left that could have. */
export function dropLinksOfUnknownOrigin(project: Project): void {
  project.run(
    `DELETE FROM links WHERE origin = ${UNKNOWN} AND (
       NOT EXISTS (SELECT 1 FROM sources WHERE untraced)
       OR EXISTS (SELECT 1 FROM links twin WHERE twin.source = links.source AND twin.target = links.target
         AND twin.origin != ${UNKNOWN} AND twin.weight = links.weight))`,
  );
}
