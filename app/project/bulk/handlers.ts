import type { bulkMethods } from '../../protocol/bulk.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readBulkReason } from '../../store/bulk/bulk.ts';
import type { Handlers } from '../context.ts';

export const bulkHandlers: Handlers<typeof bulkMethods> = {
  'bulk.reason': (project, { id }) => {
    const { run } = resolveAnalysis(project);
    if (run === undefined) return null;
    return readBulkReason(project, run, id) ?? null;
  },
};
