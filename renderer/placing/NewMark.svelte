<script lang="ts">
  import { NEW_MEANS } from '../../app/wording/placing.ts';
  import { formatNumber } from '../ui/format.ts';

  /** For one document, or with a count for those of a cluster or a topic. */
  const { count }: { count?: number } = $props();
</script>

{#if count !== 0}
  <span class="tag number" title={NEW_MEANS}>
    {count === undefined ? 'New' : `${formatNumber(count)} new`}
  </span>
{/if}

<style>
  span {
    border-color: var(--accent);
    color: var(--accent);
  }
</style>
