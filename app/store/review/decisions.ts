import type { StampColumns } from '../history/stamp.ts';
import type { Project } from '../project.ts';

export interface Decision extends StampColumns {
  document: number;
  yes: 0 | 1;
}

export interface DrawRow {
  population: string;
  found: number;
  undecided: number;
}

/** Oldest first. */
export function readDecisions(project: Project, tag: string): Decision[] {
  return project.rows(
    `SELECT document, 1 AS yes, made_by, made_at FROM tags WHERE tag = @tag
     UNION ALL SELECT document, 0, made_by, made_at FROM rejections
       WHERE tag = @tag AND document NOT IN (SELECT document FROM tags WHERE tag = @tag)
     ORDER BY made_at, document`,
    { tag },
  );
}

export function readRejections(project: Project, tag: string): ({ document: number } & StampColumns)[] {
  return project.rows('SELECT document, made_by, made_at FROM rejections WHERE tag = ?', tag);
}

export function readNoes(project: Project, document: number): string[] {
  return project.column(
    'SELECT tag FROM rejections WHERE document = @document EXCEPT SELECT tag FROM tags WHERE document = @document',
    { document },
  );
}

export function listRejectedTags(project: Project): string[] {
  return project.column('SELECT DISTINCT tag FROM rejections');
}

/** Those that got a tag, a no or a label since `since`, in an edit of no more than `most` documents. */
export function readHandled(project: Project, since: string, most: number): number[] {
  return project.column(
    `WITH work AS (SELECT document, tag AS name, made_at FROM tags UNION ALL SELECT document, tag, made_at FROM rejections
       UNION ALL SELECT document, label, made_at FROM labels WHERE label NOT NULL)
     SELECT DISTINCT document FROM (SELECT *, count(*) OVER (PARTITION BY name, made_at) AS together FROM work)
     WHERE ifnull(made_at, '') >= ? AND (made_at IS NULL OR together <= ?) ORDER BY document`,
    since,
    most,
  );
}

/** In the order in which they were drawn. */
export function readDraws(project: Project, tag: string): ({ document: number } & DrawRow)[] {
  return project.rows(
    'SELECT document, population, found, undecided FROM recall_draws WHERE tag = ? ORDER BY undecided DESC',
    tag,
  );
}
