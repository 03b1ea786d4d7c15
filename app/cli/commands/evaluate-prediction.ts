import type { EvaluationRow, PredictionEvaluation } from '../../protocol/prediction.ts';
import { formatCount } from '../../wording/format.ts';
import { describeReliability } from '../../wording/reliability.ts';
import { formatTable } from '../output.ts';
import { formatScores, scoreHeadings } from './train.ts';

const STUDY_TITLES = { models: 'Model', variants: 'Variant (pooling, combination)', layers: 'Link layers' };

export function describePredictionEvaluation({ splits, rows }: PredictionEvaluation): string {
  const heading = `${scoreHeadings(rows[0]).join(' / ')} on 30% for test, by the share of the rest for training; means of ${formatCount(splits, 'split')}.`;
  const reliability = describeReliability(rows);
  return [
    heading,
    ...studyTables(rows).map((table) => formatTable(table.heading, table.lines)),
    ...(reliability ? [reliability.summary, formatTable(reliability.heading, reliability.lines)] : []),
  ].join('\n\n');
}

/** One table for each study, with a column for each training share. */
export function studyTables(rows: EvaluationRow[]): { heading: string[]; lines: string[][] }[] {
  return [...Map.groupBy(rows, ({ study }) => study)].map(([study, own]) => ({
    heading: [STUDY_TITLES[study], ...new Set(own.map(({ share }) => `${share}%`))],
    lines: [...Map.groupBy(own, ({ title }) => title)].map(([title, cells]) => [
      title,
      ...cells.map((cell) => formatScores(cell).join(' / ')),
    ]),
  }));
}
