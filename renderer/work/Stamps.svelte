<script lang="ts">
  import type { DocumentStamp } from '../../app/protocol/work.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { capitalise } from '../ui/format.ts';
  import { formatStamp } from './stamp.ts';

  const { id }: { id: number } = $props();
  const stamps = query(['tags', 'notes', 'labels'], () => call('work.stamps', { document: id }));
  const groups = $derived(Map.groupBy(stamps.value ?? [], formatStamp));

  function nameOf({ kind, name }: DocumentStamp): string {
    if (name !== null) return `${kind} “${name}”`;
    return kind === 'note' ? kind : 'label taken away';
  }
</script>

{#if groups.size > 0}
  <ul class="muted small" aria-label="Who and when">
    {#each groups as [stamp, work] (stamp)}
      <li>{capitalise(work.map(nameOf).join(', '))}: {stamp}</li>
    {/each}
  </ul>
{/if}
