// Which documents a filter lets through. The store answers every condition but the query and the class.

import type { Count, Facet, Timeline } from '../../protocol/documents.ts';
import type { Filter, Order } from '../../protocol/filter.ts';
import type { Field } from '../../query/fields.ts';
import { parseQuery } from '../../query/parse.ts';
import { wantedBy } from '../../query/tree.ts';
import type { Project } from '../../store/project.ts';
import { WordIndex } from '../../store/search/word-index.ts';
import {
  type Conditions,
  selectDocuments,
  selectFacetCounts,
  selectTimeline,
} from '../../store/selection.ts';
import { evaluateQuery, findInClass } from './evaluate.ts';

/** Those that search a document's own text. Undefined is no field. */
const TEXT_FIELDS = new Set<Field | undefined>([undefined, 'subject', 'title', 'claims', 'own']);
/** Of the title, the text, the claims and the id. */
const COLUMN_WEIGHTS = [3, 1, 1, 3];

function toConditions(project: Project, { query: text = '', class: symbol, ...rest }: Filter): Conditions {
  // The window asks for a list and all of its facets with one query.
  const matches = project.cached('matches', ['corpus', 'people'], text, () => {
    const query = parseQuery(text);
    return query && evaluateQuery(project, query);
  });
  return { ...rest, matches, classMembers: symbol === undefined ? undefined : findInClass(project, symbol) };
}

function isAmong(documents: Int32Array): (document: number) => boolean {
  const members = new Set(documents);
  return (document) => members.has(document);
}

/** With no order, by id. */
export function findDocuments(project: Project, filter: Filter, order?: Order): Int32Array {
  const documents = selectDocuments(project, toConditions(project, filter), order);
  if (order === 'listed' && filter.documents)
    return Int32Array.from(new Set(filter.documents)).filter(isAmong(documents));
  const query = order === 'relevance' && parseQuery(filter.query ?? '');
  if (!query) return documents;
  const patterns = wantedBy(query).flatMap(({ field, pattern }) => (TEXT_FIELDS.has(field) ? pattern : []));
  const ranked = new WordIndex(project, 'document_search').rank(patterns, documents, COLUMN_WEIGHTS);
  // What matched by its people alone follows, the newest first.
  return Int32Array.from(new Set([...ranked, ...documents]));
}

export function countByFacet(project: Project, filter: Filter, facet: Facet): Count<string>[] {
  return selectFacetCounts(project, toConditions(project, filter), facet);
}

export function countByMonth(project: Project, filter: Filter): Timeline {
  return selectTimeline(project, toConditions(project, filter));
}
