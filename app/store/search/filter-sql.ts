// The leaves of a filter that SQL answers. filtering.ts combines them.

import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { Filter } from '../../protocol/filter.ts';
import { LABELLED } from '../documents/overview.ts';
import { FACT_LEAVES } from '../patents/fact-sql.ts';
import { personConditions } from './person-conditions.ts';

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

type Leaf = Exclude<
  keyof Filter,
  | ('all' | 'any' | 'not' | keyof Results | 'withSetAside' | 'unit' | 'skipContained')
  | ('query' | 'since' | 'until' | 'timeZone' | 'documents' | 'class' | 'column' | 'mail' | 'domainTie')
  | ('people' | 'role' | 'roles' | 'exchanges' | keyof typeof FACT_LEAVES)
>;

/** Each gives documents, perhaps more than once. `@name` stands for that value of the node, and lists are bound as JSON. */
const LISTS: Record<Leaf, string> = {
  analysis: 'SELECT document FROM analysis_members WHERE analysis = @analysis',
  spelling: 'SELECT document FROM participants WHERE party = @spelling',
  owner: `SELECT document FROM identities JOIN participants USING (party)
    WHERE role = 'applicant' AND person IN (SELECT value FROM json_each(@owner))`,
  linked: `SELECT id FROM documents d WHERE EXISTS (SELECT 1 FROM citations WHERE source = d.id)
    OR EXISTS (SELECT 1 FROM citations WHERE target = d.id)`,
  custodian: `SELECT document FROM ledger WHERE custodian = @custodian AND custodian != ''
    UNION ALL SELECT document FROM ledger WHERE @custodian = '' AND custodian = ''`,
  clusters: `SELECT document FROM assignments
    WHERE run = @run AND cluster IN (SELECT value FROM json_each(@clusters))`,
  topic: `SELECT document FROM assignments WHERE run = @run AND cluster = @topic
    UNION ALL SELECT document FROM assignments
    WHERE run = @run AND topic BETWEEN @topic AND (SELECT last FROM topics WHERE run = @run AND id = @topic)`,
  isNew: 'SELECT document FROM placements WHERE run = @run',
  label: `SELECT document FROM (${LABELLED}) WHERE label = @label`,
  tag: 'SELECT document FROM tags WHERE tag = @tag',
  noted: 'SELECT document FROM notes',
  prediction: 'SELECT document FROM shown_predictions WHERE model = @model AND predicted = @prediction',
  group: 'SELECT document FROM grouping WHERE group_id = @group',
  input: `SELECT document FROM ledger JOIN sources ON sources.id = source WHERE input = @input AND outcome = 'kept'`,
  file: 'SELECT document FROM attachments JOIN files ON files.id = file WHERE sha256 = unhex(@file)',
  sample: 'SELECT document FROM sample',
  labelConflict: 'SELECT document FROM label_conflicts',
  mark: 'SELECT document FROM marks WHERE mark = @mark',
  setAsideBy: 'SELECT document FROM set_aside WHERE rule = @setAsideBy',
};

/** One query for each of the node's leaves that has a list of documents. */
export function listSql(
  node: Partial<Record<Leaf | keyof Results, unknown>>,
): { sql: string; bindings: object }[] {
  const values: Record<string, unknown> = {
    ...node,
    analysis: node.analysis === WHOLE_PROJECT ? undefined : node.analysis,
  };
  return Object.entries(LISTS)
    .filter(([leaf]) => (values[leaf] ?? false) !== false)
    .map(([, sql]) => ({
      sql,
      bindings: Object.fromEntries(
        [...sql.matchAll(/@(\w+)/g)].map(([, name]) => [name, bindable(values[name])]),
      ),
    }));
}

/** What a node asks about people and about a patent's facts, if anything. */
export function conditionSql(node: Filter): FilterSql | undefined {
  const bindings: FilterSql['bindings'] = {};
  const bind = (value: unknown): string => {
    const name = `value${Object.keys(bindings).length}`;
    bindings[name] = bindable(value);
    return `@${name}`;
  };
  const values: Record<string, unknown> = { ...node };
  const parts = [
    ...Object.entries(FACT_LEAVES)
      .filter(([leaf]) => values[leaf] !== undefined)
      .map(([, sql]) => sql.replace(/@(\w+)/g, (_, name: string) => bind(values[name]))),
    ...personConditions(node, bind),
  ];
  return parts.length > 0 ? { where: parts.join(' AND '), bindings } : undefined;
}

/** Undefined stands for all. */
export function amongDocuments(documents?: Int32Array): FilterSql {
  if (!documents) return { where: 'true', bindings: {} };
  return {
    where: 'd.id IN (SELECT value FROM json_each(@among))',
    bindings: { among: `[${documents.join()}]` },
  };
}

function bindable(value: unknown): unknown {
  if (typeof value === 'object' && value !== null) return JSON.stringify(value);
  return typeof value === 'boolean' ? Number(value) : value;
}
