import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter, StoredFilter } from '../../protocol/filter.ts';
import type { Searches, searchMethods } from '../../protocol/searches.ts';
import { conditionsOf } from '../../requests/filter.ts';
import { recordEdit } from '../../store/history/edits.ts';
import { stampColumns } from '../../store/history/stamp.ts';
import type { Project } from '../../store/project.ts';
import {
  addRecentSearch,
  clearRecentSearches,
  nextSearchId,
  readRecentSearches,
  readSavedSearches,
  type SavedSearchRow,
} from '../../store/searches/searches.ts';
import { isSameName } from '../analyses/names.ts';
import type { Handlers } from '../context.ts';
import { findDocuments } from '../search/selection.ts';
import { describeFilter } from '../search/stored-filter.ts';
import { findExpansions } from './expansions.ts';
import { keepFilter, reviveFilter } from './kept-filter.ts';
import { SearchScope } from './scope.ts';

/** The query as it was typed, and then the other conditions. */
function describe(json: string): string {
  const stored = JSON.parse(json) as StoredFilter;
  const { query, analysis, ...others } = stored.root;
  const root = { ...others, analysis: analysis?.id === WHOLE_PROJECT ? undefined : analysis };
  const conditions = describeFilter({ ...stored, root });
  if (query === undefined) return conditions;
  return conditions === describeFilter({ version: 1, root: {} }) ? query : `${query} · ${conditions}`;
}

function list(project: Project): Searches {
  return {
    saved: readSavedSearches(project).map(({ id, name, filter, made_by, made_at }) => ({
      ...{ id, name, by: made_by, at: made_at },
      description: describe(filter),
    })),
    recent: readRecentSearches(project).map(({ id, filter, at }) => ({
      id,
      at,
      description: describe(filter),
    })),
  };
}

function withId<Row extends { id: number }>(rows: Row[], id: number): Row {
  const row = rows.find((one) => one.id === id);
  if (!row) throw new SkeinError('input', 'That search is no longer kept.');
  return row;
}

function named(project: Project, name: string): (SavedSearchRow & { id: number }) | undefined {
  return readSavedSearches(project).find((row) => isSameName(row.name, name));
}

function refuseName(name: string): never {
  throw new SkeinError('input', `There is a saved search “${name}” already; choose another name.`);
}

const isBlank = (filter: Filter): boolean =>
  conditionsOf({ ...filter, query: filter.query?.trim() ? filter.query : undefined }).length === 0;

function save(project: Project, name: string, filter: Filter, replace: boolean): void {
  if (isBlank(filter)) throw new SkeinError('usage', 'There is no query and no filter to save.');
  // It refuses what could not be run.
  findDocuments(project, filter);
  project.write([], () => {
    const old = named(project, name);
    if (old && !replace) refuseName(old.name);
    const row = { name, filter: keepFilter(project, filter), ...stampColumns(project) };
    recordEdit(project, `${old ? 'Replace' : 'Save'} the search “${name}”`, [
      { table: 'saved_searches', key: old?.id ?? nextSearchId(project), row },
    ]);
  });
}

function rename(project: Project, id: number, name: string): void {
  project.write([], () => {
    const [old, other] = [withId(readSavedSearches(project), id), named(project, name)];
    if (other && other.id !== id) refuseName(other.name);
    recordEdit(project, `Rename the search “${old.name}” to “${name}”`, [
      { table: 'saved_searches', key: id, row: { ...old, name } },
    ]);
  });
}

function deleteSearch(project: Project, id: number): void {
  const { name } = withId(readSavedSearches(project), id);
  recordEdit(project, `Delete the search “${name}”`, [{ table: 'saved_searches', key: id, row: null }]);
}

/** Not one that finds nothing: checking that a removed word is gone would put it back into the file. */
function remember(project: Project, filter: Filter): void {
  if (!isBlank(filter) && findDocuments(project, filter).length > 0)
    addRecentSearch(project, keepFilter(project, filter));
}

export const searchHandlers: Handlers<typeof searchMethods> = {
  'searches.list': list,
  'searches.filter': (project, { list: which, id }) => {
    const rows = which === 'saved' ? readSavedSearches(project) : readRecentSearches(project);
    return reviveFilter(project, withId<{ id: number; filter: string }>(rows, id).filter);
  },
  'searches.remember': (project, { filter }) => remember(project, filter),
  'searches.clearRecent': clearRecentSearches,
  'searches.withThreads': (project, { query, filter }) => {
    const scope = new SearchScope(project, filter);
    return scope.withThreads(scope.find(query));
  },
  'searches.expansions': (project, { query, word, filter }) => findExpansions(project, query, word, filter),
  'edit.saveSearch': (project, { name, filter, replace }) => save(project, name, filter, replace),
  'edit.renameSearch': (project, { id, name }) => rename(project, id, name),
  'edit.deleteSearch': (project, { id }) => deleteSearch(project, id),
};
