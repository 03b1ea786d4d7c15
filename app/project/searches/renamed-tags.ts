import type { StoredFilter } from '../../protocol/filter.ts';
import { placedPhrases, replaceSpans } from '../../query/rewrite.ts';
import type { Change } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import { readSavedSearches } from '../../store/searches/searches.ts';
import { isSameName } from '../analyses/names.ts';
import { mapStoredNodes } from './kept-filter.ts';

/** What the renaming of a tag changes in saved searches. */
export function renameTagInSearches(project: Project, old: string, name: string): Change[] {
  const inQuery = (query: string): string =>
    replaceSpans(
      query,
      placedPhrases(query)
        .filter(({ field, phrase }) => field === 'tag' && isSameName(phrase.text, old))
        .map(({ start, end }) => ({ start, end, text: `"${name}"` })),
    );
  // No query can spell such a name, so the old one stays, and is refused by name when it is run.
  const canBeQuoted = /^[^"“”„‟«»＂;@*?!~]*$/.test(name) && /[\p{L}\p{N}]/u.test(name);
  return readSavedSearches(project).flatMap(({ id, ...row }): Change[] => {
    const stored = JSON.parse(row.filter) as StoredFilter;
    const rename = (isRenamed: boolean): string =>
      JSON.stringify({
        ...stored,
        root: mapStoredNodes(stored.root, (node) => ({
          ...node,
          tag: isRenamed && node.tag === old ? name : node.tag,
          query: isRenamed && canBeQuoted && node.query ? inQuery(node.query) : node.query,
        })),
      });
    const filter = rename(true);
    return filter === rename(false) ? [] : [{ table: 'saved_searches', key: id, row: { ...row, filter } }];
  });
}
