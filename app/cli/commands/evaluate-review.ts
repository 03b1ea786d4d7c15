import type { ReviewEvaluation } from '../../protocol/evaluation.ts';
import { describeReviewPool, EFFORT_HEADINGS, effortCells } from '../../wording/evaluation.ts';
import { formatTable } from '../output.ts';

export function describeReviewEvaluation(evaluation: ReviewEvaluation): string {
  return `${describeReviewPool(evaluation)}\n\n${formatTable(EFFORT_HEADINGS, evaluation.effort.map(effortCells))}`;
}
