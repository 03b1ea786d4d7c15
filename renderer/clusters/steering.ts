import type { ClusterRequest, SteerRequest } from '../../app/protocol/clusters.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { announceEdit } from '../state/edits.ts';
import { attempt } from '../state/notices.svelte.ts';
import { project } from '../state/project.svelte.ts';

/** Any run but a project's first takes the place of the one shown, which Undo brings back. */
export async function findClusters(request: Partial<ClusterRequest>): Promise<void> {
  const replaces = Boolean(project.run);
  if ((await attempt(runJob('cluster', request))) && replaces) await announceEdit();
}

export async function steer(change: SteerRequest['change']): Promise<void> {
  if (await attempt(runJob('steer', { run: project.run?.id, change }))) await announceEdit();
}
