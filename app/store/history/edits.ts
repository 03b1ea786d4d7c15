import type { Edit, History, SteppedEdit } from '../../protocol/edits.ts';
import type { Area } from '../../protocol/overview.ts';
import type { AnalysisRow } from '../analyses/analyses.ts';
import type { FindingRow } from '../findings/findings.ts';
import type { Project } from '../project.ts';
import type { DrawRow } from '../review/decisions.ts';
import type { SavedSearchRow } from '../searches/searches.ts';
import type { ConflictRow } from '../work/conflicts.ts';
import type { VersionRow } from '../work/versions.ts';
import { readReviewer, type StampColumns } from './stamp.ts';

/** The rows of the analyst's tables, without their keys. */
interface Rows {
  labels: { label: string | null; draw: string | null } & StampColumns;
  cluster_annotations: { name: string; note: string };
  unplaced_annotations: { run: number | null; name: string; note: string; documents: string };
  findings: FindingRow;
  time_zone: { zone: string };
  stop_words: Record<string, never>;
  rules_in_force: Record<string, never>;
  standings: Record<string, never>;
  party_moves: { anchor: number };
  merge_refusals: Record<string, never>;
  owner_parents: { parent: number };
  person_names: { name: string };
  sample: { position: number; model: number; predicted: string; draw: string };
  analyses: AnalysisRow;
  saved_searches: SavedSearchRow;
  current_runs: { run: number };
  tags: StampColumns;
  rejections: StampColumns;
  recall_draws: DrawRow;
  tag_keys: { tag: string };
  work_versions: VersionRow;
  work_conflicts: ConflictRow;
  notes: { note: string } & StampColumns;
}

/** `key` is the primary key's column, or its columns. */
const TABLES: Record<keyof Rows, { key: string | string[]; areas: Area[] }> = {
  labels: { key: 'document', areas: ['labels'] },
  cluster_annotations: { key: ['run', 'cluster'], areas: ['names'] },
  unplaced_annotations: { key: 'id', areas: ['names'] },
  findings: { key: 'id', areas: ['findings'] },
  time_zone: { key: 'id', areas: ['zone'] },
  stop_words: { key: 'word', areas: ['words'] },
  // Every count, search and suggestion changes with what is set aside.
  rules_in_force: { key: 'rule', areas: ['corpus'] },
  standings: { key: ['kind', 'name'], areas: ['standings'] },
  party_moves: { key: 'party', areas: ['people'] },
  merge_refusals: { key: ['first', 'second'], areas: ['people'] },
  owner_parents: { key: 'party', areas: ['people'] },
  person_names: { key: 'party', areas: ['people'] },
  // A sample hides predictions.
  sample: { key: 'document', areas: ['labels', 'models'] },
  analyses: { key: 'id', areas: ['analyses'] },
  saved_searches: { key: 'id', areas: ['searches'] },
  current_runs: { key: 'analysis', areas: ['runs'] },
  tags: { key: ['document', 'tag'], areas: ['tags'] },
  rejections: { key: ['document', 'tag'], areas: ['tags'] },
  recall_draws: { key: ['document', 'tag'], areas: ['tags'] },
  work_versions: { key: 'item', areas: ['work'] },
  work_conflicts: { key: 'id', areas: ['work'] },
  tag_keys: { key: 'key', areas: ['tags'] },
  notes: { key: 'document', areas: ['notes'] },
};

/** A key of several columns is an array, in the order that TABLES gives. */
type Key = number | string | (number | string)[];

/** Sets one row, or deletes it where `row` is null. */
export type Change = {
  [Table in keyof Rows]: { table: Table; key: Key; row: Rows[Table] | null };
}[keyof Rows];

const PAUSE_MS = 60_000;

/** Applies the changes as one step of the history. */
export function recordEdit(project: Project, description: string, changes: Change[]): void {
  project.write(['history'], () => {
    project.run('DELETE FROM edits WHERE undone');
    const reverse = JSON.stringify(apply(project, changes));
    project.run(
      'INSERT INTO edits (made_by, at, description, changes) VALUES (?, ?, ?, ?)',
      readReviewer(project),
      new Date().toISOString(),
      description,
      reverse,
    );
  });
}

/** As `recordEdit`, but one step with the last edit if that is recent and described alike: a note saves as it is typed. */
export function continueEdit(project: Project, description: string, changes: Change[]): void {
  project.write(['history'], () => {
    const last = project.row<Edit & { id: number; undone: number; changes: string }>(
      'SELECT * FROM edits ORDER BY id DESC LIMIT 1',
    );
    if (last?.description !== description || last.undone || Date.now() - Date.parse(last.at) > PAUSE_MS) {
      recordEdit(project, description, changes);
      return;
    }
    const earlier = JSON.parse(last.changes) as Change[];
    const changed = new Set(earlier.map(rowOf));
    const further = apply(project, changes).filter((change) => !changed.has(rowOf(change)));
    const reverse = JSON.stringify([...further, ...earlier]);
    project.run(
      'UPDATE edits SET at = ?, changes = ? WHERE id = ?',
      new Date().toISOString(),
      reverse,
      last.id,
    );
  });
}

const rowOf = ({ table, key }: Change): string => JSON.stringify([table, key]);

const NEXT = {
  undo: 'SELECT * FROM edits WHERE NOT undone ORDER BY id DESC LIMIT 1',
  redo: 'SELECT * FROM edits WHERE undone ORDER BY id LIMIT 1',
};

/** Returns the edit that was undone or done again. */
export function stepHistory(project: Project, direction: keyof typeof NEXT): SteppedEdit | null {
  return project.write(['history'], () => {
    const edit = project.row<Edit & { id: number; changes: string }>(NEXT[direction]);
    if (!edit) return null;
    const reverse = apply(project, JSON.parse(edit.changes) as Change[]);
    project.run(
      'UPDATE edits SET undone = NOT undone, changes = ? WHERE id = ?',
      JSON.stringify(reverse),
      edit.id,
    );
    const labelled = reverse.flatMap(({ table, key }) => (table === 'labels' ? Number(key) : []));
    const decided = reverse.flatMap(({ table, key }) =>
      table === 'tags' || table === 'rejections' ? Number([key].flat()[0]) : [],
    );
    return { at: edit.at, description: edit.description, labelled, decided: [...new Set(decided)] };
  });
}

export function readHistory(project: Project): History {
  return {
    done: project.rows('SELECT at, description FROM edits WHERE NOT undone ORDER BY id'),
    redo: project.row<Edit>('SELECT at, description FROM edits WHERE undone ORDER BY id LIMIT 1') ?? null,
  };
}

export function readStopWords(project: Project): string[] {
  return project.column('SELECT word FROM stop_words ORDER BY word');
}

/** Returns the changes that reverse these. */
function apply(project: Project, changes: Change[]): Change[] {
  const areas = new Set(changes.flatMap(({ table }) => TABLES[table].areas));
  return project.write([...areas], () => changes.map((change) => swapRow(project, change)).reverse());
}

function swapRow(project: Project, { table, key, row }: Change): Change {
  const keyColumns = [TABLES[table].key].flat();
  const keyValues = [key].flat();
  const where = keyColumns.map((name) => `${name} = ?`).join(' AND ');
  const before = project.row<object>(`DELETE FROM ${table} WHERE ${where} RETURNING *`, ...keyValues);
  if (row) {
    const values = { ...row, ...Object.fromEntries(keyColumns.map((name, i) => [name, keyValues[i]])) };
    const columns = Object.keys(values);
    project.run(
      `INSERT INTO ${table} (${columns.join()}) VALUES (${columns.map((name) => `@${name}`).join()})`,
      values,
    );
  }
  return { table, key, row: before ?? null } as Change;
}
