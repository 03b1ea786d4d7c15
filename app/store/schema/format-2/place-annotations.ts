// Format 1 tied a name to a set of documents, and guessed its cluster whenever a run was read. This step makes that
// guess once for every run and every state of the history. It is frozen with the format, so it imports no live code.
import type Database from 'better-sqlite3';

interface Subject {
  name: string;
  note: string;
  /** JSON: document ids. */
  members: string;
}
type Subjects = Map<number, Subject>;

interface Change {
  table: string;
  key: number | number[];
  row: object | null;
}

/** The rows of format 2 that stand for the subjects, by table and key. */
type Rows = Map<string, Change>;

/** The clusters that a set of documents is like, in their order, each with its F1. */
type Matcher = (members: string) => { cluster: number; likeness: number }[];

const LEAST_LIKENESS = 1 / 3;

function matcherOf(database: Database.Database, run: number): Matcher {
  const overlaps = database.prepare<[{ run: number; members: string }], ReturnType<Matcher>[number]>(
    `SELECT cluster, 2.0 * count(*) / (json_array_length(@members) + (
       SELECT count(*) FROM assignments whole WHERE whole.run = @run AND whole.cluster = assignments.cluster)) AS likeness
     FROM json_each(@members) CROSS JOIN assignments ON run = @run AND document = value
     WHERE cluster != 0 GROUP BY cluster ORDER BY cluster`,
  );
  const known = new Map<string, ReturnType<Matcher>>();
  return (members) => {
    const found = known.get(members) ?? overlaps.all({ run, members });
    known.set(members, found);
    return found;
  };
}

/** From subject to cluster, best pairs first, as 0.1.0 did. */
function place(subjects: Subjects, match: Matcher): Map<number, number> {
  const pairs = [...subjects]
    .sort(([a], [b]) => a - b)
    .flatMap(([id, { members }]) => match(members).map((pair) => ({ id, ...pair })))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness);
  const placed = new Map<number, number>();
  const taken = new Set<number>();
  for (const { id, cluster } of pairs) {
    if (placed.has(id) || taken.has(cluster)) continue;
    placed.set(id, cluster);
    taken.add(cluster);
  }
  return placed;
}

function rowsOf(subjects: Subjects, matchers: Map<number, Matcher>, ids: Map<string, number>): Rows {
  const rows: Rows = new Map();
  const add = (change: Change): unknown => rows.set(JSON.stringify([change.table, change.key]), change);
  const addUnplaced = (run: number | null, id: number, { name, note, members }: Subject): void => {
    const key = ids.get(`${run} ${id}`) ?? ids.size + 1;
    ids.set(`${run} ${id}`, key);
    add({ table: 'unplaced_annotations', key, row: { run, name, note, documents: members } });
  };
  if (matchers.size === 0) for (const [id, subject] of subjects) addUnplaced(null, id, subject);
  for (const [run, match] of matchers) {
    const placed = place(subjects, match);
    for (const [id, subject] of subjects) {
      const cluster = placed.get(id);
      const { name, note } = subject;
      if (cluster === undefined) addUnplaced(run, id, subject);
      else add({ table: 'cluster_annotations', key: [run, cluster], row: { name, note } });
    }
  }
  return rows;
}

function changesBetween(before: Rows, after: Rows): Change[] {
  const gone = [...before].filter(([key]) => !after.has(key)).map(([, change]) => ({ ...change, row: null }));
  const set = [...after].filter(
    ([key, { row }]) => JSON.stringify(before.get(key)?.row) !== JSON.stringify(row),
  );
  return [...gone, ...set.map(([, change]) => change)];
}

/** Walks away from the present through the edits that `sql` lists, and gives each the same effect on the new rows. */
function rewriteHistory(
  database: Database.Database,
  sql: string,
  present: Subjects,
  translate: (subjects: Subjects) => Rows,
): void {
  const subjects = new Map(present);
  let before = translate(subjects);
  for (const edit of database.prepare<[], { id: number; changes: string }>(sql).all()) {
    const changes = JSON.parse(edit.changes) as Change[];
    for (const { key, row } of changes.filter(({ table }) => table === 'subjects')) {
      if (row) subjects.set(Number(key), row as Subject);
      else subjects.delete(Number(key));
    }
    const after = translate(subjects);
    const rewritten = [
      ...changes.filter(({ table }) => table !== 'subjects'),
      ...changesBetween(before, after),
    ];
    database.prepare('UPDATE edits SET changes = ? WHERE id = ?').run(JSON.stringify(rewritten), edit.id);
    before = after;
  }
}

export function migrateAnnotations(database: Database.Database): void {
  const stored = database.prepare<[], Subject & { id: number }>('SELECT * FROM subjects ORDER BY id').all();
  const subjects: Subjects = new Map(stored.map((subject) => [subject.id, subject]));
  const runs = database.prepare<[], number>('SELECT id FROM runs ORDER BY id').pluck().all();
  const matchers = new Map(runs.map((run) => [run, matcherOf(database, run)]));
  const ids = new Map<string, number>();
  const translate = (state: Subjects): Rows => rowsOf(state, matchers, ids);

  const insertPlaced = database.prepare('INSERT INTO cluster_annotations VALUES (?, ?, @name, @note)');
  const insertUnplaced = database.prepare(
    'INSERT INTO unplaced_annotations (id, run, name, note, documents) VALUES (?, @run, @name, @note, @documents)',
  );
  for (const { table, key, row } of translate(subjects).values())
    (table === 'cluster_annotations' ? insertPlaced : insertUnplaced).run(key, row);

  const edits = `SELECT id, changes FROM edits WHERE instr(changes, '"table":"subjects"')`;
  rewriteHistory(database, `${edits} AND NOT undone ORDER BY id DESC`, subjects, translate);
  rewriteHistory(database, `${edits} AND undone ORDER BY id`, subjects, translate);

  // Ids that only the history holds must not be given out again.
  database.exec(`DELETE FROM sqlite_sequence WHERE name = 'unplaced_annotations'; DROP TABLE subjects`);
  database
    .prepare(`INSERT INTO sqlite_sequence VALUES ('unplaced_annotations', CAST(? AS INTEGER))`)
    .run(ids.size);
}
