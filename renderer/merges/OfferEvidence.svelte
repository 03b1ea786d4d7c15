<script lang="ts">
  import type { MergeOffer } from '../../app/protocol/merges.ts';
  import { project } from '../state/project.svelte.ts';
  import { formatDate, formatNumber } from '../ui/format.ts';

  const { offer }: { offer: MergeOffer } = $props();
  const SHOWN = 3;
  const columns = $derived([
    { title: offer.strong ? 'For: a strong offer' : 'For', reasons: offer.for },
    { title: 'Against', reasons: offer.against },
  ]);
</script>

<div class="columns">
  {#each offer.people as { id, name, addresses, spellings, documents, sent, first, last } (id)}
    <div class="side">
      {const written = $derived(spellings ?? addresses)}
      <strong>{name}</strong>
      {#each written.slice(0, SHOWN) as address (address)}
        <span class="truncate small" title={address}>{address}</span>
      {/each}
      {#if written.length > SHOWN}<span class="small">and {written.length - SHOWN} more</span>{/if}
      <span class="muted small">
        {project.count(documents)}{sent > 0 ? `, ${formatNumber(sent)} sent` : ''}
      </span>
      {#if first !== null && last !== null}
        <span class="muted small">{[...new Set([formatDate(first), formatDate(last)])].join(' to ')}</span>
      {/if}
    </div>
  {/each}
  {#each columns as { title, reasons } (title)}
    <div>
      <strong>{title}</strong>
      <ul>
        {#each reasons as reason (reason)}<li>{reason}</li>{:else}<li class="muted">Nothing found.</li>{/each}
      </ul>
    </div>
  {/each}
</div>

<style>
  .columns {
    display: grid;
    grid-template-columns: repeat(2, minmax(0, 1fr));
    gap: 14px;
  }
  .side {
    display: flex;
    flex-direction: column;
    gap: 2px;
    overflow-wrap: anywhere;
    padding: 10px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  ul {
    margin: 4px 0 0;
    padding-left: 18px;
    list-style: disc;
    overflow-wrap: anywhere;
  }
</style>
