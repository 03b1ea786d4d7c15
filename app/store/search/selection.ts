import type { Count, Facet, Timeline } from '../../protocol/documents.ts';
import type { Order } from '../../protocol/filter.ts';
import { EVERYTHING, type FilterSql } from './filter-sql.ts';
import { FACT_FACETS, FACT_ORDERS } from '../patents/fact-sql.ts';
import type { Project } from '../project.ts';
import { LOCAL_DATE } from '../time-zone/time-zone.ts';
import type { Unit } from '../../protocol/families.ts';
import { FAMILY_OF } from '../families/families.ts';

// Orders and facets read the bindings `run` and `model`.
const CONFIDENCE = '(SELECT confidence FROM shown_predictions WHERE model = @model AND document = d.id)';

const TYPICALITY = '(SELECT typicality FROM assignments WHERE run = @run AND document = d.id)';
const CLUSTER = '(SELECT cluster FROM assignments WHERE run = @run AND document = d.id)';

const ORDERS: Record<Order, string> = {
  // Among documents that a query does not rank.
  relevance: 'd.date DESC',
  newest: 'd.date DESC',
  oldest: 'd.date NULLS LAST',
  title: 'd.title COLLATE NOCASE',
  typical: `${TYPICALITY} DESC`,
  varied: `row_number() OVER (PARTITION BY ${CLUSTER} ORDER BY ${TYPICALITY} DESC, id), ${CLUSTER} = 0, ${CLUSTER}`,
  likely: `${CONFIDENCE} DESC`,
  uncertain: `${CONFIDENCE} NULLS LAST`,
  // Among documents that the filter does not list.
  listed: 'd.date DESC',
  drawn: '(SELECT position FROM sample WHERE document = d.id) NULLS LAST',
  ...FACT_ORDERS,
};

/** Each gives `document, value`, perhaps more than once. */
const FACETS: Record<Facet, string> = {
  cluster: 'SELECT document, CAST(cluster AS TEXT) AS value FROM assignments WHERE run = @run',
  topic: 'SELECT document, CAST(ifnull(topic, cluster) AS TEXT) AS value FROM assignments WHERE run = @run',
  label: 'SELECT document, label AS value FROM document_labels WHERE label IS NOT NULL',
  tag: 'SELECT document, tag AS value FROM tags',
  prediction: `SELECT document, predicted AS value FROM shown_predictions WHERE model = @model AND typeof(predicted) = 'text'`,
  custodian: `SELECT document, custodian AS value FROM ledger WHERE custodian != ''`,
  class: 'SELECT document, substr(symbol, 1, 4) AS value FROM classes',
  ...FACT_FACETS,
};

/** With no order, by id. */
export function selectDocuments(project: Project, { where, bindings }: FilterSql, order?: Order): Int32Array {
  const sql = `SELECT id FROM documents d WHERE ${where} ORDER BY ${order ? `${ORDERS[order]}, ` : ''}id`;
  return Int32Array.from(project.column<number>(sql, bindings));
}

export function selectFacetCounts(
  project: Project,
  { where, bindings }: FilterSql,
  facet: Facet,
  unit: Unit = 'publication',
): Count<string>[] {
  const counted =
    unit === 'family' ? `(SELECT ${FAMILY_OF} FROM documents d WHERE d.id = facet.document)` : 'document';
  const among = where === EVERYTHING ? where : `document IN (SELECT id FROM documents d WHERE ${where})`;
  return project.rows(
    `SELECT value, count(DISTINCT ${counted}) AS count FROM (${FACETS[facet]}) facet
     WHERE ${among} GROUP BY 1 ORDER BY 2 DESC, 1`,
    bindings,
  );
}

/** A family counts once, in the month of its first publication that passes. */
export function selectTimeline(
  project: Project,
  { where, bindings }: FilterSql,
  unit: Unit = 'publication',
): Timeline {
  const dates =
    unit === 'family'
      ? `SELECT min(${LOCAL_DATE}) AS day FROM documents d WHERE ${where} GROUP BY ${FAMILY_OF}`
      : `SELECT ${LOCAL_DATE} AS day FROM documents d WHERE ${where}`;
  const counts = project.rows<Count<number | null>>(
    `SELECT unixepoch(day / 1000.0, 'unixepoch', 'start of month') * 1000 AS value, count(*) AS count
     FROM (${dates}) GROUP BY 1 ORDER BY 1`,
    bindings,
  );
  return {
    months: counts.filter((month): month is Count<number> => month.value !== null),
    undated: counts.find(({ value }) => value === null)?.count ?? 0,
  };
}

/** Indexed by document id, and NaN where there is none. */
export function dateByDocument(project: Project, clock: 'local' | 'utc' = 'local'): Float64Array {
  return project.cached(`${clock} date by document`, ['corpus', 'zone'], null, () => {
    const column = (name: string): number[] =>
      project.column(`SELECT ${name} FROM documents d WHERE date IS NOT NULL ORDER BY date, id`);
    const [ids, dates] = [column('id'), column(clock === 'utc' ? 'date' : LOCAL_DATE)];
    const dateOf = new Float64Array(ids.reduce((last, id) => Math.max(last, id), 0) + 1).fill(NaN);
    ids.forEach((id, row) => (dateOf[id] = dates[row]));
    return dateOf;
  });
}
