import type { Report } from '../../export/report/report.ts';
import { documentsOfRules, listRulesInForce } from '../../store/set-aside/rules.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { describeRules } from '../set-aside/handlers.ts';
import type { Exporting } from './scope.ts';
import { readTimeZone } from '../../store/time-zone/time-zone.ts';
import { formatTimestamp } from '../../wording/time-zone.ts';

/** The rules in force, and those since restored that the run was made under. */
export function describeSetAside({ project, filter, gate, setAside }: Exporting): Report['setAside'] {
  const inForce = listRulesInForce(project);
  const ofRun = filter.run === undefined ? [] : (readRun(project, filter.run).run.rules ?? []);
  const left = new Set(setAside);
  const rules = describeRules(project, [...inForce, ...ofRun]).map((rule) => {
    // A reason speaks of its documents, so it goes out only where some would have been in the scope.
    const concernsScope =
      gate.covers('project') ||
      documentsOfRules(project, [rule.id]).some(
        (document) => left.has(document) || gate.covers({ document }),
      );
    return {
      reason: concernsScope ? gate.heading(rule.reason) : undefined,
      description: gate.verbatim(rule.description),
      day: gate.own(formatTimestamp(rule.at, readTimeZone(project)).slice(0, 10)),
      documents: rule.documents,
      restored: !inForce.includes(rule.id),
      afterRun: !ofRun.includes(rule.id),
    };
  });
  return { rules, leftOut: setAside.length, broughtIn: project.withSetAside };
}
