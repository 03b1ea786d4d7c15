import type { ClusterRequest, ClusterResult, SteerRequest } from '../../app/protocol/clusters.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { announceEdit } from '../state/edits.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { project } from '../state/project.svelte.ts';

function warnOfUnplaced({ unplacedNames }: ClusterResult): void {
  if (unplacedNames > 0)
    notices.warn(
      `No cluster clearly takes ${unplacedNames} of your names and notes; see the list under Clusters.`,
    );
}

/** Any run but a project's first takes the place of the one shown, which Undo brings back. */
export async function findClusters(request: Partial<ClusterRequest>): Promise<void> {
  const replaces = Boolean(project.run);
  const result = await attempt(runJob('cluster', request));
  if (result && replaces) await announceEdit();
  if (result) warnOfUnplaced(result);
}

export async function steer(change: SteerRequest['change']): Promise<void> {
  const result = await attempt(runJob('steer', { run: project.run?.id, change }));
  if (!result) return;
  await announceEdit();
  warnOfUnplaced(result);
}
