<script lang="ts">
  import { CalendarOff } from 'lucide';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import { arrowKeys } from '../ui/keyboard.ts';
  import { recount, toPeriods, toTicks, within } from '../ui/periods.ts';
  import ClusterLink from './ClusterLink.svelte';

  const NAME_WIDTH = 240;
  const NARROWEST_BAR = 8;

  const { run }: { run: RunView } = $props();
  const filter = $derived(view.filter);
  const timelines = query(DOCUMENT_AREAS, async () => {
    const ids = run.clusters.map(({ id }) => id);
    const filters = [filter, ...ids.map((id) => allOf(filter, { clusters: [id] }))];
    const [all, ...each] = await Promise.all(
      filters.map((filter) => call('documents.timeline', { filter: project.inUnit(filter) })),
    );
    return { all, clusters: ids.map((id, index) => ({ id, months: each[index].months })) };
  });
  let width = $state(0);
  const periods = $derived(
    toPeriods(timelines.value?.all.months ?? [], (width - NAME_WIDTH) / NARROWEST_BAR),
  );
  const ticks = $derived(toTicks(periods, width - NAME_WIDTH));
</script>

<div bind:clientWidth={width} style:--columns="{NAME_WIDTH}px repeat({periods.length}, minmax(0, 1fr))">
  {#if timelines.error !== undefined}
    <Callout tone="error">{timelines.error}</Callout>
  {:else if timelines.value && periods.length === 0}
    <Empty icon={CalendarOff} title="No dates" text="None of these {project.words.documents} has a date." />
  {:else if timelines.value}
    <div class="line axis muted" aria-hidden="true">
      <span>Each row is scaled to its own peak</span>
      {#each periods.keys() as index (index)}<span class={{ tick: ticks.has(index) }}>
          {ticks.get(index)}
        </span>{/each}
    </div>
    {#each timelines.value.clusters as { id, months } (id)}
      {const counted = $derived(recount(periods, months))}
      {const peak = $derived(Math.max(...counted.map(({ count }) => count)))}
      <div class="line" {@attach arrowKeys}>
        <span class="name"><ClusterLink cluster={id} /></span>
        {#each counted as period, index (index)}
          {#if period.count === 0}
            <span></span>
          {:else}
            <button
              tabindex="-1"
              title="{period.label}: {project.countInUnit(period.count)}"
              onclick={() => view.openDocuments(within(allOf(filter, { clusters: [id] }), period))}
            >
              <span style:height="{(100 * period.count) / peak}%" style:background={project.clusterColour(id)}
              ></span>
            </button>
          {/if}
        {/each}
      </div>
    {/each}
  {/if}
</div>

<style>
  .line {
    display: grid;
    grid-template: 34px / var(--columns);
    border-bottom: 1px solid var(--line);
  }
  .axis {
    grid-template-rows: 20px;
    font-size: var(--text-tiny);
    white-space: nowrap;
  }
  .tick {
    padding-left: 4px;
    border-left: 1px solid var(--line-strong);
  }
  .name {
    align-self: center;
    padding-right: 14px;
  }
  button {
    display: flex;
    align-items: flex-end;
    padding: 6px 2px 0 0;
  }
  button:hover {
    background: var(--hover);
  }
  button span {
    flex: 1;
    min-height: 2px;
    border-radius: 2px 2px 0 0;
  }
</style>
