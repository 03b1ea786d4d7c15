// What an import keeps of its search for shifted copies, so that the next need only read the mail that it touches.

import type { Project } from '../project.ts';

const SECOND_OF_HOUR = 'date / 1000 % 3600';
const OF_UNSETTLED = 'FROM unsettled CROSS JOIN documents ON id = document';

/** Undefined where all mail must be looked at. */
export function readShiftedSeries(project: Project): unknown[][] | undefined {
  const json = project.value<string>('SELECT series FROM shifted_series');
  return json === undefined ? undefined : (JSON.parse(json) as unknown[][]);
}

export function hasShiftedSeries(project: Project): boolean {
  return project.value('SELECT 1 FROM shifted_series') !== undefined;
}

export function saveShiftedSeries(project: Project, series: unknown[][]): void {
  forgetShiftedSeries(project);
  project.run('INSERT INTO shifted_series VALUES (?)', JSON.stringify(series));
}

/** For any change but an addition. The series quote subjects, so a removal must call it. */
export function forgetShiftedSeries(project: Project): void {
  project.run('DELETE FROM shifted_series');
  project.run('DELETE FROM unsettled');
}

export function markUnsettled(project: Project, document: number): void {
  project.run('INSERT OR IGNORE INTO unsettled VALUES (?)', document);
}

export function listUnsettled(project: Project): number[] {
  return project.column('SELECT document FROM unsettled');
}

/** Messages of one subject at the same minute and second: the only ones whose text need be read. */
export function findCoincidences(project: Project, among: 'all' | 'unsettled'): number[][] {
  const isNearUnsettled = `${SECOND_OF_HOUR} IN (SELECT ${SECOND_OF_HOUR} ${OF_UNSETTLED})
    AND (${SECOND_OF_HOUR}, title) IN (SELECT ${SECOND_OF_HOUR}, title ${OF_UNSETTLED})`;
  const groups = project.column<string>(
    `SELECT json_group_array(id) FROM documents
     WHERE kind = 'mail' AND date NOT NULL AND ${among === 'all' ? 'true' : isNearUnsettled}
     GROUP BY ${SECOND_OF_HOUR}, title
     HAVING min(date) / 1000 < max(date) / 1000 OR max(id IN (SELECT document FROM shifted_copies))`,
  );
  return groups.map((json) => JSON.parse(json) as number[]);
}
