import { RECENT_SEARCHES } from '../../protocol/limits.ts';
import type { Project } from '../project.ts';

export interface SavedSearchRow {
  name: string;
  /** JSON: StoredFilter. */
  filter: string;
  made_by: string;
  made_at: string;
}

export function readSavedSearches(project: Project): (SavedSearchRow & { id: number })[] {
  return project.rows('SELECT * FROM saved_searches ORDER BY name COLLATE NOCASE, id');
}

/** One that no row has had, since undo may bring any of them back. */
export function nextSearchId(project: Project): number {
  return (project.value<number>(`SELECT seq FROM sqlite_sequence WHERE name = 'saved_searches'`) ?? 0) + 1;
}

/** The latest first. */
export function readRecentSearches(project: Project): { id: number; filter: string; at: string }[] {
  return project.rows('SELECT * FROM recent_searches ORDER BY id DESC');
}

export function addRecentSearch(project: Project, filter: string): void {
  project.write(['searches'], () => {
    project.run('REPLACE INTO recent_searches (filter, at) VALUES (?, ?)', filter, new Date().toISOString());
    project.run(
      'DELETE FROM recent_searches WHERE id NOT IN (SELECT id FROM recent_searches ORDER BY id DESC LIMIT ?)',
      RECENT_SEARCHES,
    );
  });
}

export function clearRecentSearches(project: Project): void {
  project.write(['searches'], () => project.run('DELETE FROM recent_searches'));
}
