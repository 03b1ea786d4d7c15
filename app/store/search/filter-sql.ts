import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { ColumnValue, Filter } from '../../protocol/filter.ts';
import type { MailRoute } from '../../protocol/mail-routes.ts';
import { FACT_LEAVES } from '../patents/fact-sql.ts';
import { personConditions } from './person-conditions.ts';
import { localDateSql } from '../time-zone/time-zone.ts';

/** Answers the leaves that SQL alone cannot: a query with a tree of other leaves, and the rest with their documents. */
export interface TextSearch {
  query(text: string, results: Results, timeZone?: string): Filter;
  class(symbol: string): number[];
  /** With its subsidiaries, as people. */
  owner(person: number): number[];
  column(wanted: ColumnValue): number[];
  mail(route: MailRoute): number[];
  domainTie(domains: [string, string]): number[];
}

/** Whose clusters and predictions are meant where a node does not say. */
export interface Results {
  run: number | null;
  model: number | null;
}

export interface FilterSql {
  /** On `documents d`. */
  where: string;
  bindings: Record<string, unknown>;
}

export const EVERYTHING = 'true';

type Leaf = Exclude<
  keyof Filter,
  | 'all'
  | 'any'
  | 'not'
  | 'query'
  | keyof Results
  | 'people'
  | 'role'
  | 'roles'
  | 'exchanges'
  | 'withSetAside'
  | 'timeZone'
  | 'unit'
  | 'skipContained'
>;

/** `@name` stands for that value of the node. Lists and ranges are bound as JSON. */
const LEAVES: Record<Leaf, string> = {
  analysis: 'd.id IN (SELECT document FROM analysis_members WHERE analysis = @analysis)',
  // No zone is a day from UTC, and the plain comparison can use the index.
  since: `d.date > @since - 86400000 AND ${localDateSql('@timeZone')} >= @since`,
  until: `d.date < @until + 86400000 AND ${localDateSql('@timeZone')} < @until`,
  spelling: 'd.id IN (SELECT document FROM participants WHERE party = @spelling)',
  owner: `d.id IN (SELECT document FROM identities JOIN participants USING (party)
    WHERE role = 'applicant' AND person IN (SELECT value FROM json_each(@owner)))`,
  linked: `(NOT @linked OR EXISTS (SELECT 1 FROM citations WHERE source = d.id)
    OR EXISTS (SELECT 1 FROM citations WHERE target = d.id))`,
  custodian: 'd.id IN (SELECT document FROM ledger WHERE custodian = @custodian)',
  clusters: `d.id IN (SELECT document FROM assignments
    WHERE run = @run AND cluster IN (SELECT value FROM json_each(@clusters)))`,
  topic: `d.id IN (SELECT document FROM assignments WHERE run = @run AND cluster = @topic
    UNION ALL SELECT document FROM assignments
    WHERE run = @run AND topic BETWEEN @topic AND (SELECT last FROM topics WHERE run = @run AND id = @topic))`,
  label: 'ifnull((SELECT label IS @label FROM labels WHERE document = d.id), d.label IS @label)',
  tag: 'd.id IN (SELECT document FROM tags WHERE tag = @tag)',
  noted: '(NOT @noted OR d.id IN (SELECT document FROM notes))',
  prediction:
    'd.id IN (SELECT document FROM shown_predictions WHERE model = @model AND predicted = @prediction)',
  class: 'd.id IN (SELECT value FROM json_each(@class))',
  ...FACT_LEAVES,
  column: 'd.id IN (SELECT value FROM json_each(@column))',
  mail: 'd.id IN (SELECT value FROM json_each(@mail))',
  domainTie: 'd.id IN (SELECT value FROM json_each(@domainTie))',
  group: 'd.id IN (SELECT document FROM grouping WHERE group_id = @group)',
  input: `d.id IN (SELECT document FROM ledger JOIN sources ON sources.id = source
    WHERE input = @input AND outcome = 'kept')`,
  file: 'd.id IN (SELECT document FROM attachments JOIN files ON files.id = file WHERE sha256 = unhex(@file))',
  sample: '(NOT @sample OR d.id IN (SELECT document FROM sample))',
  labelConflict: '(NOT @labelConflict OR d.id IN (SELECT document FROM label_conflicts))',
  mark: 'd.id IN (SELECT document FROM marks WHERE mark = @mark)',
  setAsideBy: 'd.id IN (SELECT document FROM set_aside WHERE rule = @setAsideBy)',
  documents: 'd.id IN (SELECT value FROM json_each(@documents))',
};

export function toSql(filter: Filter, results: Results, search: TextSearch): FilterSql {
  const bindings: FilterSql['bindings'] = { ...results };
  let count = 0;
  const bind = (value: unknown): string => {
    bindings[`value${++count}`] = bindable(value);
    return `@value${count}`;
  };
  const nodeSql = (node: Filter, outer: Results): string => {
    const { run = outer.run, model = outer.model, all = [], any, not } = node;
    const below = (part: Filter): string => `(${nodeSql(part, { run, model })})`;
    const values: Record<string, unknown> = {
      ...node,
      ...{ run, model },
      timeZone: node.timeZone ?? null,
      analysis: node.analysis === WHOLE_PROJECT ? undefined : node.analysis,
      class: node.class === undefined ? undefined : search.class(node.class),
      owner: node.owner === undefined ? undefined : search.owner(node.owner),
      column: node.column && search.column(node.column),
      mail: node.mail && search.mail(node.mail),
      domainTie: node.domainTie && search.domainTie(node.domainTie),
    };
    const parts = [
      ...Object.entries(LEAVES)
        .filter(([leaf]) => values[leaf] !== undefined)
        .map(([, sql]) => sql.replace(/@(\w+)/g, (_, name: string) => bind(values[name]))),
      ...(node.query === undefined ? [] : [below(search.query(node.query, { run, model }, node.timeZone))]),
      ...personConditions(node, bind),
      ...all.map(below),
      ...(any ? [`(${any.map(below).join(' OR ') || 'false'})`] : []),
      // A comparison with a missing date is null, which NOT would leave null.
      ...(not ? [`${below(not)} IS NOT true`] : []),
    ];
    return parts.join(' AND ') || EVERYTHING;
  };
  return { where: nodeSql(filter, results), bindings };
}

export function withoutSetAside({ where, bindings }: FilterSql): FilterSql {
  return { where: `(${where}) AND d.id NOT IN (SELECT document FROM set_aside)`, bindings };
}

export function withoutSkipped({ where, bindings }: FilterSql, skipped: number[]): FilterSql {
  return {
    where: `(${where}) AND d.id NOT IN (SELECT value FROM json_each(@skipped))`,
    bindings: { ...bindings, skipped: bindable(skipped) },
  };
}

export function onlySetAside({ where, bindings }: FilterSql): FilterSql {
  return { where: `(${where}) AND d.id IN (SELECT document FROM set_aside)`, bindings };
}

function bindable(value: unknown): unknown {
  if (value instanceof Int32Array) return `[${value.join()}]`;
  if (typeof value === 'object' && value !== null) return JSON.stringify(value);
  return typeof value === 'boolean' ? Number(value) : value;
}
