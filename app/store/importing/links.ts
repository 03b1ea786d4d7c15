// Each link is stored with the source that gave it, so that it goes when that source does.

import type { DocumentRecord, LinkRecord } from '../../protocol/records.ts';
import type { Project } from '../project.ts';

const TURN = '(SELECT ifnull(max(turn), 0) FROM imports)';

/** The origin of the links that format 1 stored. */
const UNKNOWN = 0;

/** A statement for each link takes twice as long. */
const LINKS_AT_ONCE = 16;
const [STORE_ONE, STORE_MANY] = [1, LINKS_AT_ONCE].map(
  (count) => `REPLACE INTO links SELECT column1, column2, ?, column3, ?, ?
    FROM (VALUES ${Array.from({ length: count }, () => '(?, ?, ?)').join()})`,
);

function storeLinks(project: Project, origin: number, links: LinkRecord[], listed: 0 | 1): void {
  const turn = project.value<number>(`SELECT ${TURN}`);
  for (let at = 0; at < links.length;) {
    const isMany = at + LINKS_AT_ONCE <= links.length;
    const values: unknown[] = [origin, listed, turn];
    for (const { source, target, weight = 1 } of links.slice(at, (at += isMany ? LINKS_AT_ONCE : 1)))
      values.push(source, target, weight);
    project.run(isMany ? STORE_MANY : STORE_ONE, ...values);
  }
}

export function addLinks(project: Project, origin: number, links: LinkRecord[]): void {
  storeLinks(project, origin, links, 1);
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
  const [source] = project.column<string>('SELECT key FROM documents WHERE id = ?', document);
  storeLinks(
    project,
    origin,
    targets.map((target) => ({ source, target })),
    0,
  );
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
