// A file of mail that has not changed since it was read need not be opened again.

import type { Project } from '../project.ts';

/** Undefined also where a reading would have something to say: a notice, or a record that stayed out. */
export function findUnchanged(
  project: Project,
  path: string,
  stamp: string,
): { source: number; records: number } | undefined {
  const json = project.value<string>(
    `SELECT json_array(sources.id, count(*)) FROM sources CROSS JOIN ledger ON source = sources.id
     WHERE path = ? AND stamp = ? AND NOT EXISTS (SELECT 1 FROM notices WHERE source = sources.id)
     HAVING count(*) > 0 AND count(document) = count(*)`,
    path,
    stamp,
  );
  if (json === undefined) return undefined;
  const [source, records] = JSON.parse(json) as number[];
  return { source, records };
}

/** Once documents have been corrected or have gone, any file may have something to give again. */
export function forgetStamps(project: Project): void {
  project.run('UPDATE sources SET stamp = NULL WHERE stamp NOT NULL');
}
