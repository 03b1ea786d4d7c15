import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import { MAX_LISTED_EXPANSIONS } from '../../protocol/limits.ts';
import type { Expansions } from '../../protocol/searches.ts';
import { type Field, FIELDS } from '../../query/fields.ts';
import { expandableWords } from '../../query/rewrite.ts';
import { isLiteral } from '../../query/wildcards.ts';
import type { Project } from '../../store/project.ts';
import { updateIndex } from '../../store/search/indexing.ts';
import { type IndexName, WordIndex } from '../../store/search/word-index.ts';
import { evaluateQuery } from '../search/evaluate.ts';
import { SearchScope } from './scope.ts';

function indexesOf(field: Field | undefined): IndexName[] {
  if (field === undefined) return ['document_search', 'party_search', 'attachment_search', 'file_search'];
  if (FIELDS[field].roles) return ['party_search'];
  return field.startsWith('attachment') ? ['attachment_search', 'file_search'] : ['document_search'];
}

/** The commonest first, where there are too many to list. */
function candidatesFor(project: Project, term: string, field: Field | undefined): string[] {
  const indexes = indexesOf(field).map((name) => new WordIndex(project, name));
  const words = [...new Set(indexes.flatMap((index) => index.wordsFitting(term)))];
  if (words.length <= MAX_LISTED_EXPANSIONS) return words;
  return words
    .map((word) => ({ word, rows: indexes.reduce((sum, index) => sum + index.countRows(word), 0) }))
    .sort((a, b) => b.rows - a.rows)
    .map(({ word }) => word);
}

export function findExpansions(project: Project, query: string, place: number, filter: Filter): Expansions {
  const asked = expandableWords(query).at(place);
  if (!asked) throw new SkeinError('usage', 'The search has no such word.');
  const { phrase, field, term, at } = asked;
  updateIndex(project);
  const scope = new SearchScope(project, filter);
  const typed = isLiteral(term) ? [term] : [];
  const candidates = [
    ...new Set([...typed, ...candidatesFor(project, isLiteral(term) ? `${term}~` : term, field)]),
  ];
  const words = candidates.slice(0, MAX_LISTED_EXPANSIONS).flatMap((word) => {
    const terms = phrase.terms.with(at, word);
    const pattern = { type: 'phrase', terms, text: terms.join(' ') } as const;
    const found = evaluateQuery(project, { type: 'match', field, pattern });
    // One that only the filter hides is listed, so that the new query misses nothing under another filter.
    return found.length > 0 || word === term ? { word, documents: scope.within(found).length } : [];
  });
  return {
    words: words.sort((a, b) => b.documents - a.documents),
    unlisted: Math.max(0, candidates.length - MAX_LISTED_EXPANSIONS),
  };
}
