import { intersection, toSortedSet } from '../../numeric/sorted-sets.ts';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { StoredFilter } from '../../protocol/filter.ts';
import type { SetAsideRule } from '../../protocol/set-aside.ts';
import { readMembers } from '../analyses/analyses.ts';
import type { Project } from '../project.ts';

export interface StoredRule extends Omit<SetAsideRule, 'description'> {
  filter: StoredFilter;
}

const LISTED = '(SELECT value FROM json_each(?))';

/** The rule does nothing until an edit puts it in force. */
export function insertRule(
  project: Project,
  reason: string,
  filter: StoredFilter,
  documents: Int32Array,
): number {
  const { lastInsertRowid } = project.run(
    'INSERT INTO rules (at, reason, filter) VALUES (?, ?, ?)',
    new Date().toISOString(),
    reason,
    JSON.stringify(filter),
  );
  const id = Number(lastInsertRowid);
  project.run('INSERT INTO rule_documents SELECT ?, value FROM json_each(?)', id, `[${documents.join()}]`);
  return id;
}

export function listRulesInForce(project: Project): number[] {
  return project.column('SELECT rule FROM rules_in_force ORDER BY rule');
}

/** Those that hide documents from the project's holder. */
export function listAppliedRules(project: Project): number[] {
  return project.withSetAside ? [] : listRulesInForce(project);
}

/** In place of all others, and outside the history. */
export function putInForce(project: Project, ids: number[]): void {
  project.write(['corpus'], () => {
    project.run('DELETE FROM rules_in_force');
    project.run('INSERT INTO rules_in_force SELECT value FROM json_each(?)', JSON.stringify(ids));
  });
}

/** Oldest first. */
export function readRules(project: Project, ids = listRulesInForce(project)): StoredRule[] {
  const rows = project.rows<Omit<StoredRule, 'filter'> & { filter: string }>(
    `SELECT id, at, reason, filter, (SELECT count(*) FROM rule_documents WHERE rule = id) AS documents,
       (SELECT count(*) FROM rule_documents own WHERE rule = id AND NOT EXISTS (
          SELECT 1 FROM set_aside other WHERE other.document = own.document AND other.rule != id)) AS exclusive
     FROM rules WHERE id IN ${LISTED} ORDER BY id`,
    JSON.stringify(ids),
  );
  return rows.map((row) => ({ ...row, filter: JSON.parse(row.filter) as StoredFilter }));
}

export function documentsOfRules(project: Project, ids: number[]): number[] {
  return project.column(
    `SELECT DISTINCT document FROM rule_documents WHERE rule IN ${LISTED} ORDER BY 1`,
    JSON.stringify(ids),
  );
}

/** A sorted set. */
export function listSetAside(project: Project): Int32Array {
  return project.shared.cached('set aside', ['corpus'], listRulesInForce(project), () =>
    toSortedSet(project.integers('SELECT document FROM set_aside')),
  );
}

export function countSetAside(project: Project, analysis = WHOLE_PROJECT): number {
  const setAside = listSetAside(project);
  const members = setAside.length > 0 ? readMembers(project, analysis) : undefined;
  return (members ? intersection(setAside, members) : setAside).length;
}
