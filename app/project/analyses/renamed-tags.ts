// An analysis's filter is applied again to later imports, by when a tag that it names may have another name.

import type { Filter, StoredFilter, StoredNode } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf, phrasesOf } from '../../query/tree.ts';
import { readAnalyses } from '../../store/analyses/analyses.ts';
import type { Change } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { isSameName } from './names.ts';

function tagsIn({ tag, query = '', all = [], any = [], not }: StoredNode): string[] {
  const parsed = parseQuery(query);
  const typed = (parsed ? matchesOf(parsed) : [])
    .filter(({ field }) => field === 'tag')
    .flatMap(({ pattern }) => phrasesOf(pattern).map(({ text }) => text));
  return [
    ...(tag === undefined ? [] : [tag]),
    ...typed,
    ...[...all, ...any, ...(not ? [not] : [])].flatMap(tagsIn),
  ];
}

/** What the renaming of a tag changes in analyses. */
export function followRenamedTag(project: Project, old: string, name: string): Change[] {
  return readAnalyses(project).flatMap((analysis): Change[] => {
    if (analysis.filter === null) return [];
    const stored = JSON.parse(analysis.filter) as StoredFilter;
    const known = stored.renamedTags ?? [];
    const isFirst =
      !known.some(({ was }) => isSameName(was, old)) &&
      tagsIn(stored.root).some((tag) => isSameName(tag, old));
    if (!isFirst && !known.some(({ is }) => is === old)) return [];
    const renamedTags = [...known, ...(isFirst ? [{ was: old, is: old }] : [])]
      .map(({ was, is }) => ({ was, is: is === old ? name : is }))
      .filter(({ was, is }) => was !== is);
    const filter = JSON.stringify({ ...stored, renamedTags });
    return [{ table: 'analyses', key: analysis.id, row: { ...analysis, filter } }];
  });
}

/** For a filter whose queries have been expanded. */
export function withPresentTags(filter: Filter, stored: StoredFilter): Filter {
  const below = (part: Filter): Filter => withPresentTags(part, stored);
  const { tag, all, any, not } = filter;
  return {
    ...filter,
    tag: tag && (stored.renamedTags?.find(({ was }) => isSameName(was, tag))?.is ?? tag),
    ...{ all: all?.map(below), any: any?.map(below), not: not && below(not) },
  };
}
