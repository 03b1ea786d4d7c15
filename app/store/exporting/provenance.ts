import type { Count, RemovedSpan } from '../../protocol/documents.ts';
import type { Edit } from '../../protocol/edits.ts';
import type { Project } from '../project.ts';

/** In the order of their paths, so that the order of reading does not matter. */
export function listFileHashes(project: Project, input: string): string[] {
  return project.column(
    `SELECT ifnull(sha256, '') FROM sources WHERE input = ? AND skipped IS NULL ORDER BY path`,
    input,
  );
}

export function eachAssignment(
  project: Project,
  run: number,
): Iterable<{ key: string; cluster: number; topic: number | null }> {
  return project.each(
    'SELECT key, cluster, topic FROM own_assignments JOIN documents ON id = document WHERE run = ? ORDER BY id',
    run,
  );
}

/** For each kind of text that cleaning sets aside, how many documents have some. */
export function countCleaning(project: Project): Count<string>[] {
  // In SQL, this would sort a row for every span.
  const counts = new Map<string, number>();
  for (const { spans } of project.each<{ spans: string }>('SELECT spans FROM cleaning'))
    for (const kind of new Set((JSON.parse(spans) as RemovedSpan[]).map((span) => span.kind)))
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
  return Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (a, b) => b.count - a.count || (a.value < b.value ? -1 : 1),
  );
}

/** The edits that stand, each with the table that it changed. */
export function listEdits(project: Project): (Edit & { changed: string | null })[] {
  return project.rows(
    `SELECT at, description, changes ->> '$[#-1].table' AS changed FROM edits WHERE NOT undone ORDER BY id`,
  );
}

export function listPartyMoves(project: Project): [number, number][] {
  return project
    .rows<{ party: number; anchor: number }>('SELECT party, anchor FROM party_moves')
    .map(({ party, anchor }) => [party, anchor]);
}

/** Whether the run has documents that came from none of `inputs`, as kept drafts do. */
export function hasOtherDocuments(project: Project, run: number, inputs: string[]): boolean {
  const sql = `SELECT 1 FROM own_assignments WHERE run = ? AND document NOT IN (
    SELECT document FROM ledger JOIN sources ON sources.id = source
    WHERE document NOT NULL AND input IN (SELECT value FROM json_each(?)))`;
  return project.value(sql, run, JSON.stringify(inputs)) !== undefined;
}

/** Whether `inputs` have given documents since the run, as a folder does that grew and was imported again. */
export function hasLaterDocuments(project: Project, run: number, inputs: string[]): boolean {
  const sql = `SELECT 1 FROM ledger JOIN sources ON sources.id = source
    WHERE document > (SELECT last_document FROM runs WHERE id = ?) AND input IN (SELECT value FROM json_each(?))`;
  return project.value(sql, run, JSON.stringify(inputs)) !== undefined;
}

/** As they stood when the run was made: pairs of party and anchor. */
export function readPartyMoves(project: Project, run: number): [number, number][] {
  return JSON.parse(project.value<string>('SELECT party_moves FROM runs WHERE id = ?', run) ?? '[]') as [
    number,
    number,
  ][];
}

/** The files that were read and had this size, or this name in any letter case. */
export function listSourcesLike(
  project: Project,
  name: string,
  bytes: number,
): { path: string; sha256: string | null }[] {
  return project.rows(
    `SELECT path, sha256 FROM sources
     WHERE skipped IS NULL AND (bytes = @bytes OR substr(path, -length(@name)) = @name COLLATE NOCASE)`,
    { name, bytes },
  );
}

/** Puts back the edits that a run was made under, outside the history. */
export function restoreEdits(project: Project, stopWords: string[], partyMoves: [number, number][]): void {
  project.run('DELETE FROM stop_words');
  for (const word of stopWords) project.run('INSERT INTO stop_words VALUES (?)', word);
  project.run('DELETE FROM party_moves');
  for (const [party, anchor] of partyMoves)
    project.run('INSERT INTO party_moves SELECT id, ? FROM parties WHERE id = ?', anchor, party);
}
