<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { DATE_FACTS, type Fact, isOneOf } from '../../app/protocol/patent-facts.ts';
  import { describeValue, inNaturalOrder } from '../../app/query/fact-fields.ts';
  import { FACT_NAMES } from '../../app/wording/patent-facts.ts';
  import { withFacet } from '../search/facets.ts';
  import Ranking from '../search/Ranking.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';

  /** How the patents of `filter` divide by one fact: the latest years and the highest counts first. */
  const { fact, filter }: { fact: Fact; filter: Filter } = $props();
  const counts = query(DOCUMENT_AREAS, () =>
    call('documents.counts', { filter: project.inUnit(filter), facet: fact }),
  );
  const bars = $derived(
    (inNaturalOrder(fact, counts.value ?? [])?.toReversed() ?? counts.value ?? []).map(
      ({ value, count }) => ({
        label: describeValue(fact, value),
        value: count,
        open: () => view.openDocuments(withFacet(filter, fact, value)),
      }),
    ),
  );
</script>

<Ranking
  title={FACT_NAMES[fact].title}
  hint={isOneOf(DATE_FACTS, fact) ? 'By year' : undefined}
  {bars}
  most={bars.length}
/>
