import type { EvaluationRecord } from '../../protocol/kept-evaluations.ts';
import type { Project } from '../project.ts';

/** It takes the place of the last of its kind. */
export function saveEvaluation(project: Project, record: EvaluationRecord): void {
  project.write(['evaluations'], () =>
    project.run('INSERT OR REPLACE INTO evaluations VALUES (?, ?)', record.kind, JSON.stringify(record)),
  );
}

export function readEvaluations(project: Project): EvaluationRecord[] {
  return project
    .column<string>('SELECT record FROM evaluations ORDER BY kind')
    .map((json) => JSON.parse(json) as EvaluationRecord);
}
