import type { ExportRequest } from '../../protocol/exporting.ts';
import { asksForPredictions } from '../../query/predictions.ts';
import { formatCount } from '../../wording/format.ts';
import { readOpenSample } from '../../store/review/sample.ts';
import type { JobContext } from '../context.ts';

/** An export that is made of predictions, or chosen by them, is short of those of an open sample. */
export function warnOfHiddenPredictions(
  { project, task }: JobContext,
  { what, filter }: ExportRequest,
): void {
  const hidden = readOpenSample(project).length;
  const holdsPredictions = ['predictions', 'documents', 'tables', 'report'].includes(what);
  if (
    hidden === 0 ||
    (!holdsPredictions && filter.prediction === undefined && !asksForPredictions(filter.query))
  )
    return;
  task.warn(
    `Predictions for ${formatCount(hidden, 'document')} are left out until the validation sample is finished, in the window’s Review screen.`,
  );
}
