<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatNumber } from './format.ts';
  import { arrowKeys } from './keyboard.ts';
  import { toPeriods, toTicks, totalOf, within } from './periods.ts';

  /** The documents of `filter` over time. A click on a bar, or a drag across several, opens them. */
  const { filter, colour, height = 84 }: { filter: Filter; colour?: string; height?: number } = $props();

  const NARROWEST_BAR = 7;

  const timeline = query(DOCUMENT_AREAS, () =>
    call('documents.timeline', { filter: project.inUnit(filter) }),
  );
  let width = $state(0);
  let pointed = $state<number>();
  let pressed = $state<number>();

  const months = $derived(timeline.value?.months ?? []);
  const periods = $derived(toPeriods(months, width / NARROWEST_BAR));
  const tallest = $derived(Math.max(1, ...periods.map(({ count }) => count)));
  const ticks = $derived(toTicks(periods, width));
  const undrawn = $derived((timeline.value?.undated ?? 0) + totalOf(months) - totalOf(periods));
  const marked = $derived(pointed === undefined ? [] : between(pressed ?? pointed, pointed));

  function between(one: number, other: number): typeof periods {
    return periods.slice(Math.min(one, other), Math.max(one, other) + 1);
  }

  function open(one: number, other: number): void {
    const chosen = between(one, other);
    view.openDocuments(within(filter, chosen[0], chosen.at(-1)));
  }
</script>

<svelte:window onpointerup={() => (pressed = undefined)} />

<div bind:clientWidth={width} style:--bar={colour}>
  <p class="muted small truncate" aria-hidden="true">
    {#if marked.length > 0}
      {marked[0].label}{marked.length > 1 ? ` to ${marked.at(-1)?.label}` : ''}:
      <strong>{project.countInUnit(totalOf(marked), filter)}</strong>
    {:else if periods.length === 0}
      {timeline.value && undrawn > 0 ? 'None has a date' : ''}
    {:else}
      Peak: {project.unit ? project.countInUnit(tallest, filter) : formatNumber(tallest)} in {periods.find(
        ({ count }) => count === tallest,
      )?.label}
      {#if undrawn > 0}· {formatNumber(undrawn)} with no date or an outlying one{/if}
      {#if project.kind === 'mail'}· {project.timeZone}{/if}
    {/if}
  </p>
  <div class="periods" role="group" aria-label="Timeline" style:height="{height}px" {@attach arrowKeys}>
    {#each periods as period, index (period.since)}
      <button
        class={{ marked: marked.includes(period) }}
        tabindex={index === 0 ? 0 : -1}
        aria-label="{period.label}: {project.countInUnit(period.count, filter)}"
        onpointerenter={() => (pointed = index)}
        onpointerleave={() => (pointed = undefined)}
        onfocus={() => (pointed = index)}
        onblur={() => (pointed = undefined)}
        onpointerdown={() => (pressed = index)}
        onpointerup={() => {
          if (pressed !== undefined && pressed !== index) open(pressed, index);
        }}
        onclick={() => open(index, index)}
      >
        {#if period.count > 0}<span class="bar" style:height="{(100 * period.count) / tallest}%"></span>{/if}
        {#if ticks.has(index)}
          <span class="tick">{ticks.get(index)}</span>
        {/if}
      </button>
    {/each}
  </div>
</div>

<style>
  p {
    height: 22px;
  }
  .periods {
    display: flex;
    margin-bottom: 20px;
    border-bottom: 1px solid var(--line-strong);
    user-select: none;
  }
  button {
    position: relative;
    display: flex;
    flex: 1;
    align-items: flex-end;
    min-width: 0;
    max-width: 200px;
    padding-right: 2px;
  }
  .marked {
    background: var(--hover);
  }
  .bar {
    flex: 1;
    min-height: 2px;
    border-radius: 2px 2px 0 0;
    background: var(--bar);
  }
  .tick {
    position: absolute;
    top: 100%;
    left: 0;
    padding: 4px 0 0 4px;
    border-left: 1px solid var(--line-strong);
    color: var(--muted);
    font-size: var(--text-tiny);
    line-height: 12px;
    white-space: nowrap;
    pointer-events: none;
  }
</style>
