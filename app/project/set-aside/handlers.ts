import { SkeinError } from '../../protocol/errors.ts';
import type { Filter } from '../../protocol/filter.ts';
import type {
  RestoreResult,
  SetAsideResult,
  SetAsideRule,
  setAsideMethods,
} from '../../protocol/set-aside.ts';
import { formatCount } from '../../wording/format.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { countDocuments } from '../../store/documents/overview.ts';
import { recordEdit } from '../../store/history/edits.ts';
import type { Project } from '../../store/project.ts';
import {
  countSetAside,
  documentsOfRules,
  insertRule,
  listRulesInForce,
  readRules,
} from '../../store/set-aside/rules.ts';
import type { Handlers } from '../context.ts';
import { findDocuments, findLeftAside } from '../search/selection.ts';
import { describeFilter, storeFilter } from '../search/stored-filter.ts';

/** By default those in force. */
export function describeRules(project: Project, ids?: number[]): SetAsideRule[] {
  return readRules(project, ids).map(({ filter, ...rule }) => ({
    ...rule,
    description: describeFilter(filter),
  }));
}

/** A rule also holds what others have set aside already, so that restoring those leaves it whole. */
function setAside(project: Project, filter: Filter, reason: string): SetAsideResult {
  return project.write([], () => {
    const documents = findDocuments(project, { ...filter, withSetAside: true });
    if (documents.length === 0) throw new SkeinError('input', 'No document matches, so none was set aside.');
    const stored = storeFilter(project, { ...filter, ...resolveAnalysis(project, filter) });
    const id = insertRule(project, reason, stored, documents);
    recordEdit(project, `Set aside ${formatCount(documents.length, 'document')}: ${reason}`, [
      { table: 'rules_in_force', key: id, row: {} },
    ]);
    if (countSetAside(project) === countDocuments(project))
      throw new SkeinError('usage', 'That would set every document aside; choose some.');
    return { rule: describeRules(project, [id])[0], setAside: countSetAside(project) };
  });
}

function restore(project: Project, ids: number[]): RestoreResult {
  return project.write([], () => {
    const inForce = listRulesInForce(project);
    if (ids.some((id) => !inForce.includes(id)))
      throw new SkeinError('input', 'That rule sets nothing aside any more.');
    const before = countSetAside(project);
    const reasons = new Set(readRules(project, ids).map(({ reason }) => reason));
    recordEdit(
      project,
      `Restore what was set aside: ${[...reasons].join('; ')}`,
      ids.map((key) => ({ table: 'rules_in_force', key, row: null })),
    );
    const after = countSetAside(project);
    const restored = before - after;
    return { restored, stillAside: documentsOfRules(project, ids).length - restored, setAside: after };
  });
}

export const setAsideHandlers: Handlers<typeof setAsideMethods> = {
  'setAside.rules': (project) => describeRules(project),
  'setAside.count': (project, { filter }) => findLeftAside(project, filter).length,
  'edit.setAside': (project, { filter, reason }) => setAside(project, filter, reason),
  'edit.restore': (project, { rules }) => restore(project, rules),
};
