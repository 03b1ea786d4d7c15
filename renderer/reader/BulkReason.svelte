<script lang="ts">
  import { BULK_REASONS } from '../../app/protocol/bulk.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';

  const { id }: { id: number } = $props();
  const found = query(['runs'], async () => {
    const asked = id;
    return { asked, reason: await call('bulk.reason', { id }) };
  });
</script>

{#if found.value?.asked === id && found.value.reason}
  <p class="muted small">Counted as bulk mail: {BULK_REASONS[found.value.reason].why}.</p>
{/if}
