import type { Count, Facet, Timeline } from '../protocol/documents.ts';
import type { Filter, Order } from '../protocol/filter.ts';
import { latestModelId } from './overview.ts';
import { personConditions } from './person-conditions.ts';
import type { Project } from './project.ts';
import { shownRun } from './runs.ts';

/** A filter whose query and class have been turned into the documents that answer them. */
export interface Conditions extends Filter {
  query?: never;
  class?: never;
  matches?: Int32Array;
  classMembers?: number[];
}

type Condition = Exclude<
  keyof Conditions,
  'run' | 'model' | 'query' | 'class' | 'people' | 'role' | 'roles' | 'exchanges'
>;

/** On `documents d`. Lists are bound as JSON. */
const CONDITIONS: Record<Condition, string> = {
  since: 'd.date >= @since',
  until: 'd.date < @until',
  spelling: 'd.id IN (SELECT document FROM participants WHERE party = @spelling)',
  linked: `(NOT @linked OR EXISTS (SELECT 1 FROM citations WHERE source = d.id)
    OR EXISTS (SELECT 1 FROM citations WHERE target = d.id))`,
  custodian: 'd.id IN (SELECT document FROM ledger WHERE custodian = @custodian)',
  clusters: `d.id IN (SELECT document FROM assignments
    WHERE run = @run AND cluster IN (SELECT value FROM json_each(@clusters)))`,
  label: 'ifnull((SELECT label IS @label FROM labels WHERE document = d.id), d.label IS @label)',
  prediction:
    'd.id IN (SELECT document FROM shown_predictions WHERE model = @model AND predicted = @prediction)',
  matches: 'd.id IN (SELECT value FROM json_each(@matches))',
  classMembers: 'd.id IN (SELECT value FROM json_each(@classMembers))',
  group: 'd.id IN (SELECT document FROM grouping WHERE group_id = @group)',
  input: `d.id IN (SELECT document FROM ledger JOIN sources ON sources.id = source
    WHERE input = @input AND outcome = 'kept')`,
  sample: '(NOT @sample OR d.id IN (SELECT document FROM sample))',
  labelConflict: '(NOT @labelConflict OR d.id IN (SELECT document FROM label_conflicts))',
  mark: 'd.id IN (SELECT document FROM marks WHERE mark = @mark)',
  documents: 'd.id IN (SELECT value FROM json_each(@documents))',
};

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
};

/** Each gives `document, value`, perhaps more than once. */
const FACETS: Record<Facet, string> = {
  cluster: 'SELECT document, CAST(cluster AS TEXT) AS value FROM assignments WHERE run = @run',
  label: 'SELECT document, label AS value FROM document_labels WHERE label IS NOT NULL',
  prediction: `SELECT document, predicted AS value FROM shown_predictions WHERE model = @model AND typeof(predicted) = 'text'`,
  custodian: `SELECT document, custodian AS value FROM ledger WHERE custodian != ''`,
  class: 'SELECT document, substr(symbol, 1, 4) AS value FROM classes',
};

const EVERYTHING = 'true';

interface Selection {
  where: string;
  bindings: Record<string, unknown>;
}

function bindable(value: unknown): unknown {
  if (Array.isArray(value) || value instanceof Int32Array) return `[${value.join()}]`;
  return typeof value === 'boolean' ? Number(value) : value;
}

function select(project: Project, filter: Conditions): Selection {
  const bindings: Selection['bindings'] = {
    run: filter.run ?? shownRun(project) ?? null,
    model: filter.model ?? latestModelId(project),
  };
  const conditions = [EVERYTHING];
  for (const name of Object.keys(CONDITIONS) as Condition[]) {
    if (filter[name] === undefined) continue;
    conditions.push(CONDITIONS[name]);
    bindings[name] = bindable(filter[name]);
  }
  conditions.push(...personConditions(filter, bindings));
  return { where: conditions.join(' AND '), bindings };
}

/** With no order, by id. */
export function selectDocuments(project: Project, filter: Conditions, order?: Order): Int32Array {
  const { where, bindings } = select(project, filter);
  const sql = `SELECT id FROM documents d WHERE ${where} ORDER BY ${order ? `${ORDERS[order]}, ` : ''}id`;
  return Int32Array.from(project.column<number>(sql, bindings));
}

export function selectFacetCounts(project: Project, filter: Conditions, facet: Facet): Count<string>[] {
  const { where, bindings } = select(project, filter);
  const among = where === EVERYTHING ? where : `document IN (SELECT id FROM documents d WHERE ${where})`;
  return project.rows(
    `SELECT value, count(DISTINCT document) AS count FROM (${FACETS[facet]})
     WHERE ${among} GROUP BY 1 ORDER BY 2 DESC, 1`,
    bindings,
  );
}

export function selectTimeline(project: Project, filter: Conditions): Timeline {
  const { where, bindings } = select(project, filter);
  const counts = project.rows<Count<number | null>>(
    `SELECT unixepoch(date / 1000.0, 'unixepoch', 'start of month') * 1000 AS value, count(*) AS count
     FROM documents d WHERE ${where} GROUP BY 1 ORDER BY 1`,
    bindings,
  );
  return {
    months: counts.filter((month): month is Count<number> => month.value !== null),
    undated: counts.find(({ value }) => value === null)?.count ?? 0,
  };
}
