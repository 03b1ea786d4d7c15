<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatNumber } from '../ui/format.ts';

  /** Stands beside a count, and says how many more the filter would find. */
  const { filter }: { filter: Filter } = $props();
  const count = query(DOCUMENT_AREAS, () =>
    project.overview?.setAside ? call('setAside.count', { filter }) : null,
  );
</script>

{#if count.value}
  <button
    class="link small"
    title="List these too"
    onclick={() => view.openDocuments({ ...filter, withSetAside: true })}
  >
    {formatNumber(count.value)} more set aside
  </button>
{/if}

<style>
  button {
    white-space: nowrap;
  }
</style>
