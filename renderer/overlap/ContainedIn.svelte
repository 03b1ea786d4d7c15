<script lang="ts">
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatDate } from '../ui/format.ts';

  const { id }: { id: number } = $props();
  const found = query(DOCUMENT_AREAS, async () => {
    const asked = id;
    const containers = await call('overlap.containers', { id });
    const rows = containers.length > 0 ? await call('documents.rows', { ids: containers.slice(0, 1) }) : [];
    return { asked, latest: rows.at(0) };
  });
  const latest = $derived(found.value?.asked === id ? found.value.latest : undefined);
</script>

{#if latest}
  <p class="muted small">
    Wholly contained in
    <button class="link" onclick={() => view.read(latest.id)}>
      a later message{latest.byline && ` from ${latest.byline}`}{latest.localDate === null
        ? ''
        : `, ${formatDate(latest.localDate)}`}
    </button>
    {#if latest.label !== null}<span class="tag">{latest.label}</span>{/if}
  </p>
{/if}
