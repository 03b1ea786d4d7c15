<script lang="ts">
  import type { Proportion } from '../../app/protocol/review.ts';
  import { formatNumber, formatPercent } from '../ui/format.ts';

  /** `open` lists the cases that the proportion was counted on. */
  const { proportion, open }: { proportion: Proportion; open: () => unknown } = $props();
  const { hits, trials, low, high } = $derived(proportion);
</script>

{#if trials === 0}
  <span class="muted">No cases</span>
{:else}
  <button onclick={open}>
    <strong>{formatPercent(low)} to {formatPercent(high)}</strong>
    <span class="link small number">{formatNumber(hits)} of {formatNumber(trials)}</span>
    <span class="track">
      <span style:left="{low * 100}%" style:right="{(1 - high) * 100}%"></span>
      <i style:left="{(100 * hits) / trials}%"></i>
    </span>
  </button>
{/if}

<style>
  button {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: baseline;
    gap: 5px 8px;
    width: 100%;
    padding-bottom: 4px;
    white-space: nowrap;
  }

  .track {
    position: relative;
    grid-column: 1 / -1;
    height: 8px;
    border-radius: 4px;
    background: var(--line);
  }

  .track > * {
    position: absolute;
    height: 100%;
    border-radius: inherit;
    background: var(--bar);
  }

  .track > i {
    width: 3px;
    translate: -50%;
    background: var(--ink);
  }
</style>
