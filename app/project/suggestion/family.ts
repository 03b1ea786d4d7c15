import { createIdResolver } from '../../corpus/links.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { parsePublication } from '../../query/publications.ts';
import type { Draft } from '../../protocol/suggestion.ts';
import { readFamilies } from '../../store/suggestion/suggestion.ts';
import type { SuggestionIndex } from './suggestion-index.ts';

/**
 * Finds the rows of a draft's own family: the one that was `named` for all drafts, the one that the draft names,
 * and that of the patent whose number it bears. Other ids say nothing, since row 1 of a table is not document 1.
 */
export function familyFinder(suggestionIndex: SuggestionIndex, named?: string): (draft: Draft) => number[] {
  let resolve: ((id: string) => number | undefined) | undefined;
  let families: Map<string, number> | undefined;
  const byDocument = (id: string): number | undefined =>
    (resolve ??= createIdResolver(suggestionIndex.keys))(id);
  const byName = (name: string): number | undefined => {
    const document = (families ??= readFamilies(suggestionIndex.project)).get(name);
    return document === undefined ? byDocument(name) : suggestionIndex.rowOf(document);
  };

  const common = named ? byName(named.trim()) : undefined;
  if (named && common === undefined)
    throw new SkeinError('input', `The project has no family or document with the id “${named}”.`);
  return ({ id, family }) => {
    const members = [common, family ? byName(family) : undefined, parsePublication(id) && byDocument(id)];
    return [...new Set(members.flatMap((row) => (row === undefined ? [] : suggestionIndex.groupOf(row))))];
  };
}
