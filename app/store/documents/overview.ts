import type { LinkTally } from '../../protocol/ledger.ts';
import type { Overview } from '../../protocol/overview.ts';
import type { Project } from '../project.ts';
import { LOCAL_DATE } from '../time-zone/time-zone.ts';

/** `document, label` of those that have one. The view `document_labels` would read every document for it. */
export const LABELLED = `SELECT document, label FROM labels WHERE label NOT NULL
  UNION ALL SELECT id, label FROM documents
  WHERE label NOT NULL AND id NOT IN (SELECT document FROM labels)`;

export function countDocuments(project: Project): number {
  return project.value<number>('SELECT count(*) FROM documents') ?? 0;
}

export function isPrepared(project: Project): boolean {
  return project.value('SELECT 1 FROM preparation WHERE NOT stale') !== undefined;
}

/** It has documents, but their people, threads and words are missing or out of date. */
export function isHalfPrepared(project: Project): boolean {
  return !isPrepared(project) && project.value('SELECT 1 FROM documents LIMIT 1') !== undefined;
}

export function countLinks(project: Project): LinkTally {
  return (
    project.row<LinkTally>('SELECT links, outside_links AS outsideLinks FROM preparation') ?? {
      links: 0,
      outsideLinks: 0,
    }
  );
}

type Contents = Pick<
  Overview,
  | 'kind'
  | 'mixed'
  | 'people'
  | 'labelled'
  | 'series'
  | 'earliest'
  | 'latest'
  | 'localEarliest'
  | 'localLatest'
>;

export function summariseContents(project: Project): Contents {
  const kinds = project.cached('kinds, commonest first', ['corpus'], null, () =>
    project.column<
      Contents['kind']
    >(`WITH others AS (SELECT kind, count(*) AS count FROM documents WHERE kind != 'mail' GROUP BY kind)
       SELECT kind FROM (SELECT * FROM others
         UNION ALL SELECT 'mail', (SELECT count(*) FROM documents) - (SELECT total(count) FROM others))
       WHERE count > 0 ORDER BY count DESC, kind`),
  );
  const [contents] = project.rows<Omit<Contents, 'kind' | 'mixed'>>(
    `SELECT (SELECT count(*) FROM people) AS people,
       (SELECT count(*) FROM (${LABELLED})) AS labelled,
       (SELECT count(*) FROM series) AS series,
       (SELECT ${LOCAL_DATE} FROM documents d WHERE date NOT NULL ORDER BY date LIMIT 1) AS localEarliest,
       (SELECT ${LOCAL_DATE} FROM documents d ORDER BY date DESC LIMIT 1) AS localLatest,
       (SELECT min(date) FROM documents) AS earliest,
       (SELECT max(date) FROM documents) AS latest`,
  );
  return { kind: kinds.at(0) ?? null, mixed: kinds.length > 1, ...contents };
}

export function sqliteVersion(project: Project): string {
  return project.value<string>('SELECT sqlite_version()') ?? '';
}
