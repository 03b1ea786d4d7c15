import type { Filter } from '../../app/protocol/filter.ts';
import type { Topic } from '../../app/protocol/topics.ts';
import { call } from '../state/bridge.svelte.ts';
import { project } from '../state/project.svelte.ts';
import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';

/** The tree of the run on screen, counted under a filter. Call it while a component is being set up. */
export function followTopicCounts(filter: () => Filter): () => Topic[] {
  const isFiltered = $derived(Object.keys(filter()).length > 0 || project.unit === 'family');
  const counted = query([...DOCUMENT_AREAS, 'names', 'notes'], () => {
    const run = project.run?.id;
    if (!isFiltered || !project.hasTopics) return null;
    return call('topics.list', { filter: { ...project.inUnit(filter()), run } }).then((topics) => ({
      run,
      topics,
    }));
  });
  return () => {
    if (!isFiltered) return [...project.topics.values()];
    return counted.value && counted.value.run === project.run?.id ? counted.value.topics : [];
  };
}
