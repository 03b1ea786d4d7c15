<script lang="ts">
  import { filingBars } from '../../app/drawing/filing-bars.ts';
  import type { Filings } from '../../app/protocol/landscape.ts';
  import type { Unit } from '../../app/protocol/families.ts';
  import { countIn } from '../../app/wording/families.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import type { Open } from './open.ts';

  const HEIGHT = 150;

  const { filings, unit, open }: { filings: Filings; unit: Unit; open: Open } = $props();
  const bars = $derived(filingBars(filings));
  const peak = $derived(Math.max(1, ...bars.map(({ count }) => count)));
  const first = $derived(bars.findIndex(({ count }) => count > 0));
</script>

<div class="bars" style:--digits={bars.length * (`${peak}`.length + 1)} {@attach arrowKeys}>
  {#each bars as { label, years, count, incomplete, tick }, at (label)}
    {const name = $derived(`${label}: ${countIn(unit, count)}${incomplete ? ', incomplete' : ''}`)}
    <button
      aria-label={name}
      title={name}
      disabled={count === 0}
      tabindex={at === first ? 0 : -1}
      onclick={() =>
        open({ years }, `first filed ${years[0] === years[1] ? 'in ' : ''}${label.toLowerCase()}`)}
    >
      <span class="count">{count || ''}</span>
      <span class={['bar', { incomplete }]} style:height="{(HEIGHT * count) / peak}px"></span>
      <span class={['tick', { incomplete }]}>{tick}</span>
    </button>
  {/each}
</div>
<p class="row small muted">
  <span class="swatch incomplete"></span> Incomplete
  {#if filings.undated > 0}
    <button class="link" onclick={() => open({ years: null }, 'those without a date')}>
      {countIn(unit, filings.undated)} without a date
    </button>
  {/if}
</p>

<style>
  .bars {
    display: flex;
  }
  .bars button {
    display: flex;
    flex: 1;
    flex-direction: column;
    align-items: center;
    justify-content: flex-end;
    min-width: 0;
    max-width: 90px;
    color: var(--muted);
    font-size: var(--text-tiny);
    white-space: nowrap;
  }
  .bars button:enabled:hover {
    background: var(--hover);
    color: var(--ink);
  }
  .count {
    font-size: min(var(--text-tiny), 170cqw / var(--digits));
  }
  .bar {
    width: calc(100% - 2px);
    border-radius: 2px 2px 0 0;
    background: var(--bar);
  }
  .tick {
    display: flex;
    justify-content: center;
    width: 100%;
    height: 20px;
    padding-top: 3px;
    border-top: 1px solid var(--line-strong);
  }
  .tick.incomplete {
    border-top-style: dashed;
  }
  .swatch {
    width: 12px;
    height: 12px;
  }
  :is(.bar, .swatch).incomplete {
    background: repeating-linear-gradient(135deg, var(--bar) 0 1.5px, transparent 1.5px 4px);
    box-shadow: inset 0 0 0 1px var(--bar);
  }
</style>
