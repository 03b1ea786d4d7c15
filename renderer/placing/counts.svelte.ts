import type { Filter } from '../../app/protocol/filter.ts';
import { allOf } from '../search/conditions.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';

export function hasNew(): boolean {
  return project.run ? project.run.new.placed + project.run.new.unplaced > 0 : false;
}

/** How many new documents of a cluster pass the filter, in the unit on screen. Call it while a component is being set up. */
export function followNewCounts(filter: () => Filter): (cluster: number) => number {
  const counts = query(DOCUMENT_AREAS, () =>
    hasNew()
      ? call('documents.counts', {
          filter: project.inUnit(allOf(filter(), { isNew: true })),
          facet: 'cluster',
        })
      : null,
  );
  return (cluster) => counts.value?.find(({ value }) => value === String(cluster))?.count ?? 0;
}
