import { SkeinError } from '../../protocol/errors.ts';
import type { Project } from '../project.ts';

/** A queue trains these by itself, so they take the place of no model that the analyst asked for. */
export const IS_QUEUE_MODEL = `ifnull(record ->> '$.request.forQueue', 0)`;

/** Whether `@model` ranks for tags. What it stores as a confidence orders the documents, and is never shown. */
export const IS_TAG_MODEL = `EXISTS (SELECT 1 FROM models WHERE id = @model AND record ->> 'target' = 'tag')`;

/** Whose documents, clusters and predictions a caller means. */
export interface Resolved {
  analysis: number;
  run: number | undefined;
  model: number | undefined;
}

/**
 * The only place that fills in what a caller left unsaid. The analysis is the one named, or else that of the named
 * run or model, or else the caller's own. The run is its current one, and the model its latest.
 */
export function resolveAnalysis(project: Project, named: Partial<Resolved> = {}): Resolved {
  const row = project.row<{ analysis: number; run: number | null; model: number | null }>(
    `SELECT id AS analysis, (SELECT run FROM current_runs WHERE analysis = analyses.id) AS run,
       (SELECT max(id) FROM models WHERE analysis = analyses.id AND NOT ${IS_QUEUE_MODEL}) AS model
     FROM analyses WHERE id = coalesce(
       @analysis, (SELECT analysis FROM runs WHERE id = @run), (SELECT analysis FROM models WHERE id = @model), @own)`,
    { analysis: named.analysis, run: named.run, model: named.model, own: project.analysis },
  );
  if (!row) throw new SkeinError('input', 'That analysis has been deleted.');
  return {
    analysis: row.analysis,
    run: named.run ?? row.run ?? undefined,
    model: named.model ?? row.model ?? undefined,
  };
}

/** For work that cannot do without a run. */
export function requireRun(project: Project, named: Partial<Resolved> = {}): number {
  const { analysis, run } = resolveAnalysis(project, named);
  if (run !== undefined) return run;
  const name = project.value<string>('SELECT name FROM analyses WHERE id = ? AND parent NOT NULL', analysis);
  const subject = name === undefined ? 'The project' : `The analysis “${name}”`;
  throw new SkeinError('input', `${subject} has not been clustered yet.`);
}

/** The project as the analysis that the caller means sees it. */
export function withinAnalysis(project: Project, named: Partial<Resolved>): Project {
  return project.within(resolveAnalysis(project, named).analysis);
}
