import type { EvaluationRecord } from '../../protocol/kept-evaluations.ts';
import type { Project } from '../project.ts';

/** It takes the place of the last of its kind in the caller's analysis. */
export function saveEvaluation(project: Project, record: EvaluationRecord): void {
  project.write(['evaluations'], () =>
    project.run(
      'INSERT OR REPLACE INTO evaluations VALUES (?, ?, ?)',
      project.analysis,
      record.kind,
      JSON.stringify(record),
    ),
  );
}

export function readEvaluations(project: Project): EvaluationRecord[] {
  return project
    .column<string>('SELECT record FROM evaluations WHERE analysis = ? ORDER BY kind', project.analysis)
    .map((json) => JSON.parse(json) as EvaluationRecord);
}
