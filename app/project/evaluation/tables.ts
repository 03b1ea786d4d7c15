import { type Cell, type Table, tableOf } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { COMPARED_CLUSTERINGS } from '../../protocol/evaluation.ts';
import { nameBackTestRow } from '../../wording/evaluation.ts';
import type { KeptEvaluation, keptEvaluationJobs } from '../../protocol/kept-evaluations.ts';
import type { Job } from '../context.ts';
import { tableWriter } from '../exporting/table-file.ts';
import { listEvaluations } from './handlers.ts';

const headingOf = (name: string): string => name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Every row carries the settings, and says what has changed in the project since. */
function scores(kept: KeptEvaluation, rows: object[], settings: Record<string, Cell>): Table {
  const whole = rows.map((row) => ({
    ...row,
    ...settings,
    evaluatedAt: kept.at,
    changedSince: kept.changed.join('; '),
  }));
  return {
    name: kept.kind,
    columns: Object.keys(whole[0]).map(headingOf),
    rows: whole.map((row) => Object.values<Cell>(row)),
  };
}

function tablesOf(kept: KeptEvaluation): Table[] {
  if (kept.kind === 'clustering') {
    const { k, seed, truth, rows } = kept.result;
    const named = rows.map((row) => ({ ...row, method: COMPARED_CLUSTERINGS[row.method] }));
    return [scores(kept, named, { k, seed, against: truth?.source ?? null })];
  }
  if (kept.kind === 'suggestions') {
    const { rows, rates, heldOut, queries, links } = kept.result;
    const { newest, seed } = kept.request;
    const named = rows.map((row) => ({
      method: nameBackTestRow(row),
      auc: row.auc,
      recall_at_10: row.recall,
    }));
    const curves = rows.map((row) => [nameBackTestRow(row), (at: number): number => row.roc[at]] as const);
    return [
      scores(kept, named, { heldOut, chosen: newest ? 'newest' : 'random', queries, links, seed }),
      tableOf('roc', rates.keys(), { false_positive_rate: (at) => rates[at], ...Object.fromEntries(curves) }),
    ];
  }
  if (kept.kind === 'review') {
    const { effort, foundAt, positive, documents, relevant, unlabelled, seed } = kept.result;
    return [
      scores(kept, effort, { positive, documents, relevant, unlabelled, seed }),
      tableOf('gain', foundAt.keys(), { read: (at) => foundAt[at], found: (at) => at + 1 }),
    ];
  }
  const { rows, target, splits, backend } = kept.result;
  const scored = rows.map(({ reliability: _bands, ...row }) => row);
  return [
    scores(kept, scored, {
      target,
      column: kept.request.column ?? null,
      splits,
      backend,
      seed: kept.request.seed,
    }),
  ];
}

export const exportEvaluation: Job<typeof keptEvaluationJobs, 'exportEvaluation'> = async (
  context,
  { kind, out },
) => {
  const write = await tableWriter(context, out);
  const kept = listEvaluations(context.project).find((evaluation) => evaluation.kind === kind);
  if (!kept) throw new SkeinError('input', 'The project holds no such evaluation; run it first.');
  await write(tablesOf(kept));
};
