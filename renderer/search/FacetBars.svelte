<script lang="ts">
  import type { Facet } from '../../app/protocol/documents.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { withFacet } from './facets.ts';
  import Ranking from './Ranking.svelte';

  /** How the documents of `filter` divide by one facet. Nothing is shown where they have none. */
  const { title, facet, filter }: { title: string; facet: Facet; filter: Filter } = $props();
  const counts = query(DOCUMENT_AREAS, () =>
    call('documents.counts', { filter: project.inUnit(filter), facet }),
  );
  const bars = $derived(
    (counts.value ?? []).map(({ value, count }) => ({
      label: facet === 'cluster' ? project.clusterName(Number(value)) : value,
      colour: facet === 'cluster' ? project.clusterColour(Number(value)) : undefined,
      value: count,
      open: () => view.openDocuments(withFacet(filter, facet, value)),
    })),
  );
</script>

<Ranking {title} {bars} />
