<script lang="ts">
  import { CODE_FACTS, isOneOf } from '../../app/protocol/patent-facts.ts';
  import { FACT_NAMES } from '../../app/wording/patent-facts.ts';
  import FilterSelect from '../search/FilterSelect.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import RangeField from './RangeField.svelte';
  import { followKnownFacts } from './table.svelte.ts';

  /** Cells of the filter's form, for the facts that any patent has. */
  const known = followKnownFacts();
  const codes = query(['corpus'], () =>
    Promise.all(CODE_FACTS.map((facet) => call('documents.counts', { filter: {}, facet }))),
  );
</script>

{#each known() as fact (fact)}
  {#if isOneOf(CODE_FACTS, fact)}
    <FilterSelect
      label={FACT_NAMES[fact].title}
      kind={fact}
      choices={(codes.value?.[CODE_FACTS.indexOf(fact)] ?? []).map(({ value }) => value).sort()}
    />
  {:else}
    <RangeField {fact} />
  {/if}
{/each}
