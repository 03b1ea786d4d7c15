// Which documents a filter lets through.

import type { Count, Facet, Timeline } from '../../protocol/documents.ts';
import { bringsInSetAside, skipsContained } from '../../requests/filter.ts';
import { type Filter, type Order, UNASSIGNED } from '../../protocol/filter.ts';
import type { Coverage } from '../../protocol/patent-facts.ts';
import { quote } from '../../query/complete.ts';
import type { Field } from '../../query/fields.ts';
import { parseQuery } from '../../query/parse.ts';
import { patternsOf, wantedBy } from '../../query/tree.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import {
  EVERYTHING,
  type FilterSql,
  onlySetAside,
  toSql,
  withoutSetAside,
  withoutSkipped,
} from '../../store/search/filter-sql.ts';
import { membersOf, readParents } from '../../store/owners/parents.ts';
import { currentPerson } from '../../store/people/people.ts';
import { documentsByValue } from '../../store/documents/columns.ts';
import { selectCoverage } from '../../store/patents/fact-sql.ts';
import type { Project } from '../../store/project.ts';
import { documentsOfFiles, filesOfDocuments } from '../../store/search/attachments.ts';
import { WordIndex } from '../../store/search/word-index.ts';
import { selectDocuments, selectFacetCounts, selectTimeline } from '../../store/search/selection.ts';
import { readTopics } from '../../store/topics/topics.ts';
import { findBetweenDomains, findByRoute } from '../ties/routes.ts';
import { containedAmong } from '../overlap/contained.ts';
import { findInClass } from './evaluate.ts';
import { toFilter } from './query-filter.ts';
import { listAppliedRules } from '../../store/set-aside/rules.ts';
import type { Unit } from '../../protocol/families.ts';
import { hasFamilies, onlyRepresentatives, readFamilyOfPatents } from '../../store/families/families.ts';

/** Those that search a document's own text. Undefined is no field. */
const TEXT_FIELDS: (Field | undefined)[] = [undefined, 'subject', 'title', 'claims', 'own'];
/** Of the title, the text, the claims and the id. */
const COLUMN_WEIGHTS = [3, 1, 1, 3];

function sqlWithSetAside(project: Project, filter: Filter): FilterSql {
  const { analysis, run = null, model = null } = resolveAnalysis(project, filter);
  return toSql(
    { ...filter, analysis },
    { run, model },
    {
      query(text, results, timeZone) {
        const query = parseQuery(text);
        const everything = { where: EVERYTHING, bindings: { ...results } };
        const counted = (facet: Facet): string[] =>
          selectFacetCounts(project, everything, facet).map(({ value }) => value);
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
    },
  );
}

function leavesOutSetAside(project: Project, filter: Filter): boolean {
  return !bringsInSetAside(filter) && listAppliedRules(project).length > 0;
}

function sqlWithContained(project: Project, filter: Filter): FilterSql {
  const sql = sqlWithSetAside(project, filter);
  return leavesOutSetAside(project, filter) ? withoutSetAside(sql) : sql;
}

/** The messages that the filter would find, did it not skip those that others of them contain. */
export function findSkipped(project: Project, filter: Filter): number[] {
  if (!skipsContained(filter)) return [];
  return [...containedAmong(project, selectDocuments(project, sqlWithContained(project, filter))).keys()];
}

function sqlOf(project: Project, filter: Filter): FilterSql {
  const sql = sqlWithContained(project, filter);
  return skipsContained(filter) ? withoutSkipped(sql, findSkipped(project, filter)) : sql;
}

/** The further documents that the filter would find with those set aside. */
export function findLeftAside(project: Project, filter: Filter): Int32Array {
  if (!leavesOutSetAside(project, filter)) return new Int32Array();
  return selectDocuments(project, onlySetAside(sqlWithSetAside(project, filter)));
}

function isAmong(documents: Int32Array): (document: number) => boolean {
  const members = new Set(documents);
  return (document) => members.has(document);
}

/** Every document that passes, whatever the filter's unit. With no order, by id. */
export function findDocuments(project: Project, filter: Filter, order?: Order): Int32Array {
  return findInOrder(project, sqlOf(project, filter), filter, order);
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
  const sql = sqlOf(project, filter);
  return findInOrder(
    project,
    unitOf(project, filter) === 'family' ? onlyRepresentatives(sql, order) : sql,
    filter,
    order,
  );
}

function findInOrder(project: Project, sql: FilterSql, filter: Filter, order?: Order): Int32Array {
  const documents = selectDocuments(project, sql, order);
  if (order === 'listed' && filter.documents)
    return Int32Array.from(new Set(filter.documents)).filter(isAmong(documents));
  if (order === 'typical') return rankByKeywords(project, documents, keywordsOfTopic(project, filter));
  return order === 'relevance' ? rankByQuery(project, documents, filter.query ?? '') : documents;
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
  const ranked = new WordIndex(project, 'document_search').rank(patterns, documents, COLUMN_WEIGHTS);
  const files = new WordIndex(project, 'file_search').rank(
    patternsOf(wanted, undefined, 'attachment-text'),
    filesOfDocuments(project, documents),
    [1],
  );
  const byFile = documentsOfFiles(project, files).filter(isAmong(documents));
  // What has none of the words, as a match by its people alone, follows in the order that it had.
  return Int32Array.from(new Set([...ranked, ...byFile, ...documents]));
}

export function countByFacet(project: Project, filter: Filter, facet: Facet): Count<string>[] {
  return selectFacetCounts(project, sqlOf(project, filter), facet, unitOf(project, filter));
}

export function countByColumn(project: Project, filter: Filter, column: string): Count<string>[] {
  const passes = isAmong(findDocuments(project, filter));
  const unitAt = countedAs(project, filter);
  return [...documentsByValue(project, column)]
    .map(([value, documents]) => ({ value, count: new Set(documents.filter(passes).map(unitAt)).size }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count || (a.value < b.value ? -1 : 1));
}

export function countKnownFacts(project: Project, filter: Filter): Coverage {
  return selectCoverage(project, sqlOf(project, filter));
}

export function countByMonth(project: Project, filter: Filter): Timeline {
  return selectTimeline(project, sqlOf(project, filter), unitOf(project, filter));
}
