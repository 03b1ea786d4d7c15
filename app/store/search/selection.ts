// Documents in order, and by the values of a facet.

import { sortByKey } from '../../numeric/radix-sort.ts';
import { keep, toSortedSet } from '../../numeric/sorted-sets.ts';
import type { Facet } from '../../protocol/documents.ts';
import type { Order } from '../../protocol/filter.ts';
import type { Area } from '../../protocol/overview.ts';
import { FACTS, recordOf } from '../../protocol/patent-facts.ts';
import { UTC } from '../../wording/time-zone.ts';
import { loadArrays } from '../arrays.ts';
import type { RunArrays } from '../clusters/runs.ts';
import { allDocuments, dateByDocument, documentIdLimit } from '../documents/by-document.ts';
import { LABELLED } from '../documents/overview.ts';
import { FACT_FACETS, FACT_ORDERS } from '../patents/fact-sql.ts';
import type { Project } from '../project.ts';
import { amongDocuments, type FilterSql, type Results } from './filter-sql.ts';

// Orders and facets read the bindings `run` and `model`.
const CONFIDENCE = '(SELECT confidence FROM shown_predictions WHERE model = @model AND document = d.id)';

const TYPICALITY = '(SELECT typicality FROM assignments WHERE run = @run AND document = d.id)';
const CLUSTER = '(SELECT cluster FROM assignments WHERE run = @run AND document = d.id)';

/** The rest go by date or by typicality. */
const SQL_ORDERS: Partial<Record<Order, string>> = {
  title: 'd.title COLLATE NOCASE',
  varied: `row_number() OVER (PARTITION BY ${CLUSTER} ORDER BY ${TYPICALITY} DESC, id), ${CLUSTER} = 0, ${CLUSTER}`,
  likely: `${CONFIDENCE} DESC`,
  uncertain: `${CONFIDENCE} NULLS LAST`,
  drawn: '(SELECT position FROM sample WHERE document = d.id) NULLS LAST',
  ...FACT_ORDERS,
};

/** Each gives `document, value`, perhaps more than once. */
const FACETS: Record<Facet, string> = {
  cluster: 'SELECT document, cluster AS value FROM assignments WHERE run = @run',
  topic: 'SELECT document, ifnull(topic, cluster) AS value FROM assignments WHERE run = @run',
  label: `SELECT document, label AS value FROM (${LABELLED})`,
  tag: 'SELECT document, tag AS value FROM tags',
  prediction: `SELECT document, predicted AS value FROM shown_predictions WHERE model = @model AND typeof(predicted) = 'text'`,
  custodian: `SELECT document, custodian AS value FROM ledger WHERE custodian != '' AND document NOT NULL`,
  class: 'SELECT document, substr(symbol, 1, 4) AS value FROM classes',
  ...FACT_FACETS,
};

/** Besides the corpus. An open validation sample hides predictions. */
export const FACET_AREAS: Record<Facet, Area[]> = {
  cluster: ['runs'],
  topic: ['runs'],
  label: ['labels'],
  tag: ['tags'],
  prediction: ['models', 'labels'],
  custodian: [],
  class: [],
  ...recordOf(FACTS, () => []),
};

/** `documents` is a sorted set. */
export function sqlAmong(project: Project, documents: Int32Array): FilterSql {
  return amongDocuments(documents.length === allDocuments(project).length ? undefined : documents);
}

/** Ties go by id. An order that needs more than the documents, as relevance does, gives the newest first. */
export function inOrder(project: Project, documents: Int32Array, order: Order, results: Results): Int32Array {
  const sql = SQL_ORDERS[order];
  if (sql !== undefined) {
    const { where, bindings } = sqlAmong(project, documents);
    return new Int32Array(
      project.column<number>(`SELECT id FROM documents d WHERE ${where} ORDER BY ${sql}, id`, {
        ...results,
        ...bindings,
      }),
    );
  }
  const keyOf =
    order === 'typical' ? typicalityByDocument(project, results.run) : dateByDocument(project, UTC);
  return sortByKey(documents, keyOf, { descending: order !== 'oldest' });
}

/** NaN for a document outside the run. */
function typicalityByDocument(project: Project, run: number | null): Float32Array {
  return project.shared.cached('typicality by document', ['corpus', 'runs'], run, () => {
    const typicalityOf = new Float32Array(documentIdLimit(project)).fill(NaN);
    const fitted = loadArrays<Required<RunArrays>>(project, `run ${run}`, ['documents', 'typicality']);
    fitted?.documents.forEach((document, row) => (typicalityOf[document] = fitted.typicality[row]));
    const later = keep(allDocuments(project), (document) => Number.isNaN(typicalityOf[document]));
    for (const { document, typicality } of project.each<{ document: number; typicality: number }>(
      'SELECT document, typicality FROM json_each(?) CROSS JOIN assignments ON run = ? AND document = value',
      `[${later.join()}]`,
      run,
    ))
      typicalityOf[document] = typicality;
    return typicalityOf;
  });
}

/** In the whole project, as sorted sets. */
export function documentsByFacet(project: Project, facet: Facet, results: Results): Map<string, Int32Array> {
  const sql = `SELECT value, json_group_array(document) AS documents FROM (${FACETS[facet]}) GROUP BY value`;
  const variant = [sql.includes('@run') && results.run, sql.includes('@model') && results.model];
  return project.shared.cached(
    `documents by facet ${facet}`,
    ['corpus', ...FACET_AREAS[facet]],
    variant,
    () => {
      const rows = project.rows<{ value: string | number; documents: string }>(sql, results);
      return new Map(
        rows.map(({ value, documents }) => [`${value}`, toSortedSet(JSON.parse(documents) as number[])]),
      );
    },
  );
}
