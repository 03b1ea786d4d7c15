import type { bulkMethods } from '../../protocol/bulk.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readBulkReason } from '../../store/bulk/bulk.ts';
import type { Handlers } from '../context.ts';
import { readPlacedAmounts } from '../../store/placing/placements.ts';
import { readRun } from '../../store/clusters/runs.ts';
import { reasonOfPlaced } from '../placing/bulk.ts';

export const bulkHandlers: Handlers<typeof bulkMethods> = {
  'bulk.reason': (project, { id }) => {
    const { run } = resolveAnalysis(project);
    if (run === undefined) return null;
    const amounts = readPlacedAmounts(project, run, id);
    if (amounts)
      return amounts.at(-1) && readRun(project, run).clusters.at(-1)?.bulk
        ? reasonOfPlaced(project, id)
        : null;
    return readBulkReason(project, run, id) ?? null;
  },
};
