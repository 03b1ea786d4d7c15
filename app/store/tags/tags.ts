import type { TagView } from '../../protocol/tags.ts';
import type { StampColumns } from '../history/stamp.ts';
import type { Project } from '../project.ts';

export function listTags(project: Project): TagView[] {
  return project.rows(
    `SELECT tag, ifnull(count, 0) AS count, key
     FROM (SELECT tag, count(*) AS count FROM tags GROUP BY tag) FULL JOIN tag_keys USING (tag)
     ORDER BY tag COLLATE NOCASE`,
  );
}

export function readTags(project: Project, document: number): string[] {
  return project.column('SELECT tag FROM tags WHERE document = ? ORDER BY tag COLLATE NOCASE', document);
}

export function documentsWithTag(project: Project, tag: string): number[] {
  return project.column('SELECT document FROM tags WHERE tag = ?', tag);
}

export function readTagged(project: Project, tag: string): ({ document: number } & StampColumns)[] {
  return project.rows('SELECT document, made_by, made_at FROM tags WHERE tag = ?', tag);
}

/** The other documents of their threads or families. */
export function othersInThreads(project: Project, documents: Int32Array): number[] {
  return project.column(
    `WITH chosen(document) AS (SELECT value FROM json_each(?))
     SELECT document FROM grouping
     WHERE group_id IN (SELECT group_id FROM grouping JOIN chosen USING (document)) AND document NOT IN chosen`,
    `[${documents.join()}]`,
  );
}

export function handOverTags(project: Project, document: number, heir: number): void {
  for (const table of ['tags', 'rejections'])
    project.run(`UPDATE OR IGNORE ${table} SET document = ? WHERE document = ?`, heir, document);
}
