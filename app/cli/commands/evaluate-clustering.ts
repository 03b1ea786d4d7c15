import {
  COMPARED_CLUSTERINGS,
  CLUSTERING_MEASURES,
  type ClusteringEvaluation,
} from '../../protocol/evaluation.ts';
import { describeTruth, measuresOf } from '../../wording/evaluation.ts';
import { formatCount, formatPercent } from '../../wording/format.ts';
import { formatTable } from '../output.ts';

export function describeClusteringEvaluation(evaluation: ClusteringEvaluation): string {
  const { k, rows } = evaluation;
  const table = formatTable(
    ['', ...rows.map(({ method }) => COMPARED_CLUSTERINGS[method])],
    [
      ...measuresOf(evaluation).map((measure) => [
        CLUSTERING_MEASURES[measure].title,
        ...rows.map((row) => row[measure]?.toFixed(3) ?? ''),
      ]),
      ['Largest cluster', ...rows.map(({ largest }) => formatPercent(largest))],
      ['Unassigned', ...rows.map(({ unassigned }) => formatPercent(unassigned))],
    ],
  );
  return `${formatCount(k, 'cluster')}. ${describeTruth(evaluation)}\n\n${table}`;
}
