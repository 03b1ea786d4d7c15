// Columns over all documents. A preparation has stored them, and a blob is read far faster than a million rows.

import { toLocal, UTC } from '../../wording/time-zone.ts';
import { readPreparedArrays } from '../preparation/preparation.ts';
import type { Project } from '../project.ts';
import { HAS_TIME, readTimeZone } from '../time-zone/time-zone.ts';
import { countDocuments, isPrepared } from './overview.ts';

const DAY_MS = 86_400_000;

/** By row, but for `parties` and `roles`, into which `partyOffsets` points. */
interface Columns {
  documents: Int32Array;
  dates: Float64Array;
  partyOffsets: Int32Array;
  parties: Int32Array;
  roles: Uint8Array;
}

/** An import under way changes the documents without raising the corpus's revision. */
export function cachedForCorpus<Value>(project: Project, name: string, compute: () => Value): Value {
  return project.shared.cached(name, ['corpus'], isPrepared(project) ? null : project.version(), () =>
    project.read(compute),
  );
}

/** Undefined where the preparation is not of the documents as they are, as while an earlier run is repeated. */
export function readPreparedColumns<Name extends keyof Columns>(
  project: Project,
  names: Name[],
): Pick<Columns, Name | 'documents'> | undefined {
  const columns = isPrepared(project)
    ? readPreparedArrays<Columns>(project, ['documents', ...names])
    : undefined;
  return columns?.documents.length === countDocuments(project) ? columns : undefined;
}

/** Ascending. It is shared, and must not be changed. */
export function allDocuments(project: Project): Int32Array {
  return cachedForCorpus(
    project,
    'all documents',
    () => readPreparedColumns(project, [])?.documents ?? project.integers('SELECT id FROM documents').sort(),
  );
}

/** Every document's id is below this. */
export function documentIdLimit(project: Project): number {
  return (allDocuments(project).at(-1) ?? 0) + 1;
}

function readUtcDates(project: Project): Float64Array {
  const dateOf = new Float64Array(documentIdLimit(project)).fill(NaN);
  const prepared = readPreparedColumns(project, ['dates']);
  if (prepared) prepared.documents.forEach((id, row) => (dateOf[id] = prepared.dates[row]));
  else
    for (const { id, date } of project.each<{ id: number; date: number | null }>(
      'SELECT id, date FROM documents',
    ))
      dateOf[id] = date ?? NaN;
  return dateOf;
}

/** Indexed by document id, and NaN where there is none. A day without a time is that day in any zone. */
export function dateByDocument(project: Project, timeZone = readTimeZone(project)): Float64Array {
  return cachedForCorpus(project, `dates in ${timeZone}`, () => {
    if (timeZone === UTC) return readUtcDates(project);
    const utc = dateByDocument(project, UTC);
    const local = utc.map((date) =>
      Number.isNaN(date) || date % DAY_MS === 0 ? date : toLocal(date, timeZone),
    );
    for (const id of project.integers(
      `SELECT id FROM documents d WHERE date % ${DAY_MS} = 0 AND ${HAS_TIME}`,
    ))
      local[id] = toLocal(utc[id], timeZone);
    return local;
  });
}
