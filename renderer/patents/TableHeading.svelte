<script lang="ts">
  import { ArrowDown, ArrowUp } from 'lucide';
  import type { Order } from '../../app/protocol/filter.ts';
  import { view } from '../state/view.svelte.ts';
  import Icon from '../ui/Icon.svelte';
  import { type Column, tracksOf } from './table.svelte.ts';

  const { columns, order }: { columns: Column[]; order: Order } = $props();
</script>

<div class="small muted" role="group" aria-label="Columns" style:grid-template-columns={tracksOf(columns)}>
  {#each columns as { name, title, orders } (name)}
    {const at = $derived(orders.findIndex((each) => each.order === order))}
    {#if orders.length === 0}
      <span class="truncate">{title}</span>
    {:else}
      <button
        class="row"
        aria-pressed={at >= 0}
        aria-label="Sort by {title}"
        onclick={() => view.replace({ order: orders[(at + 1) % orders.length].order })}
      >
        <span class="truncate">{title}</span>
        {#if at >= 0}<Icon icon={orders[at].descending ? ArrowDown : ArrowUp} size={12} />{/if}
      </button>
    {/if}
  {/each}
</div>

<style>
  div {
    display: grid;
    flex: none;
    align-items: center;
    column-gap: 10px;
    height: 30px;
    padding: 0 14px 0 39px;
    overflow: hidden;
    border-bottom: 1px solid var(--line);
    font-weight: 550;
    scrollbar-gutter: stable;
  }
  button {
    gap: 2px;
    height: 100%;
  }
  button:hover,
  [aria-pressed='true'] {
    color: var(--ink);
  }
</style>
