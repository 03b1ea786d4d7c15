<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { describeCoverage } from '../../app/wording/patent-facts.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';

  /** What the sources of the filter's patents do not say. */
  const { filter }: { filter: Filter } = $props();
  const coverage = query(DOCUMENT_AREAS, () => call('documents.coverage', { filter }));
  const text = $derived(coverage.value && describeCoverage(coverage.value));
</script>

{#if text}<p class="muted small">{text}</p>{/if}
