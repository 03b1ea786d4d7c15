import type { Change } from '../history/edits.ts';
import type { StampColumns } from '../history/stamp.ts';
import type { LostWords } from '../importing/lost-words.ts';
import type { Project } from '../project.ts';
import { readSavedSearches } from '../searches/searches.ts';
import { type Content, type Item, keyOfItem, shortHash, slotOfSearch } from './items.ts';
import { historyText, type Version } from './versions.ts';

export interface ConflictRow extends Item, StampColumns {
  content: string;
  history: string;
}

/** The colleague's side. The other is whatever the project now has. */
export interface Conflict extends Version {
  id: string;
}

export function readConflicts(project: Project): Conflict[] {
  return project
    .rows<ConflictRow & { id: string }>('SELECT * FROM work_conflicts ORDER BY document, kind, slot, id')
    .map(({ content, history, made_by: by, made_at: at, ...item }) => ({
      ...{ ...item, by, at },
      content: JSON.parse(content) as Content | null,
      history: new Set(JSON.parse(history) as string[]),
    }));
}

export function toConflict(version: Version): Conflict {
  return { ...version, id: shortHash([keyOfItem(version), historyText(version)]).slice(0, 12) };
}

export function addConflict(conflict: Conflict): Change {
  const { id, kind, document, slot, by, at } = conflict;
  const [content, history] = [JSON.stringify(conflict.content), historyText(conflict)];
  return {
    table: 'work_conflicts',
    key: id,
    row: { kind, document, slot, content, history, made_by: by, made_at: at },
  };
}

export const dropConflict = ({ id }: Conflict): Change => ({ table: 'work_conflicts', key: id, row: null });

/** Before the names of saved searches are blanked out, which a colleague must not take for their deletion. */
export function forgetInWork(project: Project, lost: LostWords, textsIn: (value: unknown) => string[]): void {
  for (const { name } of readSavedSearches(project))
    if (lost.areIn(name))
      project.run(`DELETE FROM work_versions WHERE kind = 'search' AND slot = ?`, slotOfSearch(name));
  for (const { id, content } of readConflicts(project))
    if (
      content?.kind === 'search' &&
      textsIn([content.name, content.filter]).some((text) => lost.isName(text) || lost.areInQuery(text))
    )
      project.run('DELETE FROM work_conflicts WHERE id = ?', id);
}
