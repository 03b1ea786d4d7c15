<script lang="ts">
  import { formatNumber } from './format.ts';
  import { arrowKeys } from './keyboard.ts';
  import type { Bar } from './types.ts';

  const { label, bars, maximum }: { label: string; bars: Bar[]; maximum?: number } = $props();
  const longest = $derived(maximum ?? Math.max(...bars.map(({ value }) => value)));
</script>

<ul aria-label={label} {@attach arrowKeys}>
  {#each bars as bar, index (index)}
    <li>
      <button tabindex={index === 0 ? 0 : -1} title={bar.label} onclick={bar.open}>
        <span class="truncate">{bar.label}</span>
        <span class="bar" style:width="{(100 * bar.value) / longest}%" style:background={bar.colour}></span>
        <span class="number muted small">{bar.text ?? formatNumber(bar.value)}</span>
      </button>
    </li>
  {/each}
</ul>

<style>
  ul {
    display: grid;
    grid-template-columns: minmax(0, 3fr) minmax(40px, 2fr) auto;
    margin-inline: -6px;
  }
  li,
  button {
    display: grid;
    grid-column: 1 / -1;
    grid-template-columns: subgrid;
    align-items: center;
    column-gap: 10px;
  }
  button {
    height: 26px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  .bar {
    min-width: 2px;
    height: 7px;
    border-radius: 2px;
    background: var(--bar);
  }
</style>
