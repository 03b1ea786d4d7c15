import type { BackTest } from '../../protocol/evaluation.ts';
import { describeHoldOut, nameBackTestRow } from '../../wording/evaluation.ts';
import { formatPercent } from '../../wording/format.ts';
import { formatTable } from '../output.ts';

/** The points of the ROC curves that a table has room for. */
const RATES_SHOWN = [0.01, 0.1];

export function describeBackTest(test: BackTest): string {
  const points = RATES_SHOWN.map((rate) => test.rates.indexOf(rate));
  const table = formatTable(
    ['Method', 'AUC', 'Recall@10', ...RATES_SHOWN.map((rate) => `Found at ${formatPercent(rate)} false`)],
    test.rows.map((row) => [
      nameBackTestRow(row),
      ...[row.auc, row.recall, ...points.map((at) => row.roc[at])].map((score) => score.toFixed(3)),
    ]),
  );
  return `${describeHoldOut(test)}\n\n${table}`;
}
