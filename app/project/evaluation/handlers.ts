import { hash } from 'node:crypto';
import type { KeptEvaluation, keptEvaluationMethods, Revisions } from '../../protocol/kept-evaluations.ts';
import { countMembers } from '../../store/analyses/analyses.ts';
import { readStopWords } from '../../store/history/edits.ts';
import { readEvaluations, saveEvaluation } from '../../store/evaluation/evaluations.ts';
import { isPrepared } from '../../store/documents/overview.ts';
import type { Project } from '../../store/project.ts';
import { listPartyMoves } from '../../store/exporting/provenance.ts';
import { countByLabel, readLabels } from '../../store/prediction/targets.ts';
import type { Handlers } from '../context.ts';
import { readPrepared } from '../preparation/stored.ts';
import { listTruths, splitLabel } from './truth.ts';

const digest = (value: unknown): string => hash('sha256', JSON.stringify(value));

/** Edits go by their content, so that undoing one makes a table current again. */
function readRevisions(project: Project): Revisions {
  return project.read(() => ({
    documents: `${String(project.revisions().corpus)} ${countMembers(project, project.analysis)}`,
    words: digest(readStopWords(project)),
    people: digest(listPartyMoves(project)),
    labels: digest([...readLabels(project)]),
  }));
}

export function listEvaluations(project: Project): KeptEvaluation[] {
  const now = readRevisions(project);
  return readEvaluations(project).map((record) => {
    const ignoresLabels =
      record.kind === 'suggestions' || (record.kind === 'clustering' && record.request.against === 'classes');
    const changed = (Object.keys(now) as (keyof Revisions)[]).filter(
      (part) => now[part] !== record.revisions[part] && !(part === 'labels' && ignoresLabels),
    );
    return { ...record, changed };
  });
}

export const evaluationHandlers: Handlers<typeof keptEvaluationMethods> = {
  'evaluations.prerequisites': (project) =>
    isPrepared(project)
      ? {
          words: readPrepared(project, ['terms']).arrays.terms.length > 0,
          truths: listTruths(project),
          labels: [...new Set(countByLabel(project).flatMap(({ label }) => splitLabel(label)))],
        }
      : null,
  'evaluations.revisions': readRevisions,
  'evaluations.keep': (project, { evaluation, revisions }) =>
    saveEvaluation(project, { ...evaluation, revisions, at: new Date().toISOString() }),
  'evaluations.list': listEvaluations,
};
