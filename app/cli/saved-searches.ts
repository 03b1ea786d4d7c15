import { isSameName } from '../project/analyses/names.ts';
import type { ProjectService } from '../project/service.ts';
import { SkeinError } from '../protocol/errors.ts';
import type { Filter } from '../protocol/filter.ts';
import type { SavedSearch } from '../protocol/searches.ts';

export async function requireSavedSearch(project: ProjectService, name: string): Promise<SavedSearch> {
  const { saved } = await project.call('searches.list', {});
  const found = saved.find((search) => isSameName(search.name, name));
  if (found) return found;
  const names = saved.map((search) => `“${search.name}”`).join(', ');
  throw new SkeinError('input', `The project has no saved search “${name}”; it has ${names || 'none'}.`);
}

/** What the flags `--saved` and `--recent` ask for. */
export async function keptFilters(project: ProjectService, name?: string, place?: number): Promise<Filter[]> {
  const filters: Filter[] = [];
  if (name !== undefined) {
    const { id } = await requireSavedSearch(project, name);
    filters.push(await project.call('searches.filter', { list: 'saved', id }));
  }
  if (place !== undefined) {
    const recent = (await project.call('searches.list', {})).recent.at(place - 1);
    if (!recent)
      throw new SkeinError('input', `The history has no search ${place}; skein searches lists it.`);
    filters.push(await project.call('searches.filter', { list: 'recent', id: recent.id }));
  }
  return filters;
}

/** A project that is read-only, or that another job is writing to, can still be searched. */
export async function rememberSearch(project: ProjectService, filter: Filter): Promise<void> {
  try {
    await project.call('searches.remember', { filter });
  } catch (error) {
    if (!(error instanceof SkeinError && error.code === 'project')) throw error;
  }
}
