// Which documents a filter lets through.

import {
  concatenate,
  difference,
  intersection,
  keep,
  maskOf,
  toSortedSet,
} from '../../numeric/sorted-sets.ts';
import type { Facet } from '../../protocol/documents.ts';
import { bringsInSetAside, nodesOf, skipsContained } from '../../requests/filter.ts';
import { type Filter, type Order, UNASSIGNED } from '../../protocol/filter.ts';
import { quote } from '../../query/complete.ts';
import type { Field } from '../../query/fields.ts';
import { parseQuery } from '../../query/parse.ts';
import { patternsOf, wantedBy } from '../../query/tree.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { documentIdLimit } from '../../store/documents/by-document.ts';
import type { Results } from '../../store/search/filter-sql.ts';
import { selectPassing } from '../../store/search/filtering.ts';
import { membersOf, readParents } from '../../store/owners/parents.ts';
import { currentPerson } from '../../store/people/people.ts';
import { documentsByValue } from '../../store/documents/columns.ts';
import type { Project } from '../../store/project.ts';
import { documentsOfFiles } from '../../store/search/attachments.ts';
import { WordIndex } from '../../store/search/word-index.ts';
import { documentsByFacet, inOrder, sqlAmong } from '../../store/search/selection.ts';
import { readTopics } from '../../store/topics/topics.ts';
import { findBetweenDomains, findByRoute } from '../ties/routes.ts';
import { containedAmong } from '../overlap/contained.ts';
import { findInClass } from './evaluate.ts';
import { toFilter } from './query-filter.ts';
import { listAppliedRules, listSetAside } from '../../store/set-aside/rules.ts';
import type { Unit } from '../../protocol/families.ts';
import { hasFamilies, readFamilyOfPatents, selectFolded } from '../../store/families/families.ts';

/** Those that search a document's own text. Undefined is no field. */
const TEXT_FIELDS: (Field | undefined)[] = [undefined, 'subject', 'title', 'claims', 'own'];
/** Of the title, the text, the claims and the id. */
const COLUMN_WEIGHTS = [3, 1, 1, 3];

/** The window asks for a list and for all of its counts with one filter, and the map for a few. */
const KEPT_SELECTIONS = 4;

export function resultsOf(project: Project, filter: Filter): Results {
  const { run = null, model = null } = resolveAnalysis(project, filter);
  return { run, model };
}

function evaluateFilter(project: Project, filter: Filter): Int32Array {
  return selectPassing(project, filter, resultsOf(project, filter), {
    query(text, results, timeZone) {
      const query = parseQuery(text);
      const counted = (facet: Facet): string[] =>
        [...documentsByFacet(project, facet, results)]
          .sort(([a, one], [b, other]) => other.length - one.length || (a < b ? -1 : 1))
          .map(([value]) => value);
      // The facet has only each document's finest node, and a query may name any.
      const valuesOf = (facet: Facet): string[] =>
        facet === 'topic' && results.run !== null
          ? [
              ...counted('cluster').filter((id) => id !== `${UNASSIGNED}`),
              ...readTopics(project, results.run).map(({ id }) => `${id}`),
            ]
          : counted(facet);
      return query ? toFilter(project, query, valuesOf, { timeZone }) : {};
    },
    class: (symbol) => findInClass(project, symbol),
    column: ({ name, value }) => documentsByValue(project, name).get(value) ?? [],
    mail: (route) => findByRoute(project, route),
    owner: (person) => membersOf(readParents(project), currentPerson(project, person)),
    domainTie: (domains) => findBetweenDomains(project, domains),
  });
}

function leavesOutSetAside(project: Project, filter: Filter): boolean {
  return !bringsInSetAside(filter) && listAppliedRules(project).length > 0;
}

/** The result is shared, and must not be changed. */
function findWithSetAside(project: Project, { unit, ...conditions }: Filter): Int32Array {
  const filter = { ...conditions, analysis: resolveAnalysis(project, conditions).analysis };
  // Lists of ids are as quickly intersected as they are told apart.
  if (nodesOf(filter).some(({ documents }) => documents)) return evaluateFilter(project, filter);
  const kept = project.shared.cached(
    'selections',
    [],
    project.version(),
    () => new Map<string, Int32Array>(),
  );
  const key = JSON.stringify([filter, project.withSetAside]);
  const documents = kept.get(key) ?? evaluateFilter(project, filter);
  kept.delete(key);
  kept.set(key, documents);
  if (kept.size > KEPT_SELECTIONS) kept.delete([...kept.keys()][0]);
  return documents;
}

function findWithContained(project: Project, filter: Filter): Int32Array {
  const documents = findWithSetAside(project, filter);
  return leavesOutSetAside(project, filter)
    ? difference(documents, listSetAside(project))
    : documents.slice();
}

/** The messages that the filter would find, did it not skip those that others of them contain. */
export function findSkipped(project: Project, filter: Filter): number[] {
  if (!skipsContained(filter)) return [];
  return [...containedAmong(project, findWithContained(project, filter)).keys()];
}

/** The further documents that the filter would find with those set aside. */
export function findLeftAside(project: Project, filter: Filter): Int32Array {
  if (!leavesOutSetAside(project, filter)) return new Int32Array();
  return intersection(findWithSetAside(project, filter), listSetAside(project));
}

/** Every document that passes, whatever the filter's unit. With no order, by id. */
export function findDocuments(project: Project, filter: Filter, order?: Order): Int32Array {
  const passing = findWithContained(project, filter);
  const documents = skipsContained(filter)
    ? difference(passing, toSortedSet(findSkipped(project, filter)))
    : passing;
  return order ? putInOrder(project, documents, filter, order) : documents;
}

/** Publications, where the project has no family to fold. */
export function unitOf(project: Project, { unit }: Filter): Unit {
  return unit === 'family' && hasFamilies(project) ? 'family' : 'publication';
}

/** Gives the same number for documents that count as one. */
export function countedAs(project: Project, filter: Filter): (document: number) => number {
  const familyOf = unitOf(project, filter) === 'family' ? readFamilyOfPatents(project) : undefined;
  return (document) => familyOf?.get(document)?.id ?? document;
}

/** What a list or a chart counts: in the unit of families, one publication for each, from those that pass. */
export function findCounted(project: Project, filter: Filter, order?: Order): Int32Array {
  const passing = findDocuments(project, filter);
  const documents =
    unitOf(project, filter) === 'family'
      ? difference(passing, selectFolded(project, sqlAmong(project, passing), order))
      : passing;
  return order ? putInOrder(project, documents, filter, order) : documents;
}

function putInOrder(project: Project, passing: Int32Array, filter: Filter, order: Order): Int32Array {
  if (order === 'listed' && filter.documents) return withFirst(project, passing, [filter.documents]);
  const documents = inOrder(project, passing, order, resultsOf(project, filter));
  if (order === 'typical') return rankByKeywords(project, documents, keywordsOfTopic(project, filter));
  return order === 'relevance' ? rankByQuery(project, documents, filter.query ?? '') : documents;
}

/** Those that the lists have come first, in their order. The rest follow in the order that they had. */
function withFirst(project: Project, documents: Int32Array, lists: ArrayLike<number>[]): Int32Array {
  const isDue = maskOf(documents, documentIdLimit(project));
  return keep(concatenate([...lists, documents]), (document) => {
    if (isDue[document] !== 1) return false;
    isDue[document] = 0;
    return true;
  });
}

/** A document's stored typicality is for its cluster, so within a topic its keywords do the ranking. */
export function rankByKeywords(project: Project, documents: Int32Array, keywords: string[]): Int32Array {
  return rankByQuery(project, documents, keywords.map(quote).join(' OR '));
}

/** Of the finest topic that the filter demands. A cluster has none here. */
function keywordsOfTopic(project: Project, filter: Filter): string[] {
  const { run } = resolveAnalysis(project, filter);
  const demanded = ({ topic, all = [], run: own = run }: Filter): (number | undefined)[] =>
    own === run ? [topic, ...all.flatMap(demanded)] : [];
  const wanted = new Set(demanded(filter).filter((id) => id !== undefined));
  if (run === undefined || wanted.size === 0) return [];
  return readTopics(project, run).findLast(({ id }) => wanted.has(id))?.keywords ?? [];
}

function rankByQuery(project: Project, documents: Int32Array, text: string): Int32Array {
  const query = parseQuery(text);
  if (!query) return documents;
  const wanted = wantedBy(query);
  const patterns = patternsOf(wanted, ...TEXT_FIELDS);
  const ranked = new WordIndex(project, 'document_search').rank(patterns, COLUMN_WEIGHTS, documents);
  const files = new WordIndex(project, 'file_search').rank(
    patternsOf(wanted, undefined, 'attachment-text'),
    [1],
  );
  // What has none of the words, as a match by its people alone, comes last.
  return withFirst(project, documents, [ranked, documentsOfFiles(project, Array.from(files))]);
}
