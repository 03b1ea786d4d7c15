import type { ClusterView, RunView } from '../../app/protocol/clusters.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';

/** A whole cluster's size in the unit on screen. Call it while a component is being set up. */
export function followSizes(run: () => RunView): (cluster: ClusterView) => number {
  const families = query(DOCUMENT_AREAS, () =>
    project.unit === 'family'
      ? call('documents.counts', { filter: project.inUnit({ run: run().id }), facet: 'cluster' })
      : null,
  );
  return ({ id, size }) =>
    families.value ? (families.value.find(({ value }) => value === String(id))?.count ?? 0) : size;
}
