import type { EvaluationRow, PredictionEvaluation } from '../../protocol/prediction.ts';
import { formatCount } from '../../protocol/wording.ts';
import { formatTable } from '../output.ts';
import { formatScores, scoreHeadings } from './train.ts';

const STUDY_TITLES = { models: 'Model', variants: 'Variant (pooling, combination)', layers: 'Link layers' };

export function describePredictionEvaluation({ splits, rows }: PredictionEvaluation): string {
  const tables = Map.groupBy(rows, ({ study }) => study)
    .entries()
    .map(([study, own]) => tableOf(STUDY_TITLES[study], own));
  const heading = `${scoreHeadings(rows[0]).join(' / ')} on 30% for test, by the share of the rest for training; means of ${formatCount(splits, 'split')}.`;
  return [heading, ...tables].join('\n\n');
}

function tableOf(title: string, rows: EvaluationRow[]): string {
  const shares = [...new Set(rows.map(({ share }) => `${share}%`))];
  const lines = [...Map.groupBy(rows, (row) => row.title)].map(([name, cells]) => [
    name,
    ...cells.map((cell) => formatScores(cell).join(' / ')),
  ]);
  return formatTable([title, ...shares], lines);
}
