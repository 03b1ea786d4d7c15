<script lang="ts">
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { describeStability } from '../../app/wording/stability.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { capitalise, formatNumber, formatPercent } from '../ui/format.ts';
  import ClusterLink from './ClusterLink.svelte';
  import { furtherKeywords } from './further-keywords.ts';
  import { followSizes } from './sizes.svelte.ts';
  import { findClusters } from './steering.ts';
  import { followNewCounts } from '../placing/counts.svelte.ts';
  import { NEW_MEANS } from '../../app/wording/placing.ts';

  const STARTS = 5;

  const { run }: { run: RunView } = $props();
  const sizeOf = followSizes(() => run);
  const newIn = followNewCounts(() => ({}));
  const largest = $derived(Math.max(...run.clusters.map(sizeOf)));
  const tested = $derived(run.clusters.some(({ stability }) => stability !== null));

  const measureStability = (): Promise<void> =>
    findClusters({ ...run.request, k: run.clusters.length, starts: STARTS });
</script>

<table>
  <thead>
    <tr>
      <th>Cluster and further keywords</th>
      <th class="size number">{capitalise(project.unitNouns[1])} in all</th>
      {#if run.new.placed > 0}<th class="new number" title={NEW_MEANS}>New</th>{/if}
      {#if tested}<th class="stability number" title="How well other starts find the same cluster">
          Stability
        </th>{/if}
    </tr>
  </thead>
  <tbody>
    {#each run.clusters as cluster (cluster.id)}
      {const { id, stability } = $derived(cluster)}
      {const size = $derived(sizeOf(cluster))}
      <tr>
        <th scope="row">
          <ClusterLink cluster={id} />
          <p class="muted small truncate">{furtherKeywords(cluster).join(', ')}</p>
        </th>
        <td>
          <button class="count" onclick={() => view.openDocuments({ clusters: [id] })}>
            <span
              class="bar"
              style:width="{(100 * size) / largest}%"
              style:background={project.clusterColour(id)}
            ></span>
            <span class="link number">{formatNumber(size)}</span>
          </button>
        </td>
        {#if run.new.placed > 0}
          <td class="number">
            {#if newIn(id) > 0}
              <button class="link" onclick={() => view.openDocuments({ clusters: [id], isNew: true })}>
                {formatNumber(newIn(id))}
              </button>
            {/if}
          </td>
        {/if}
        {#if tested}
          <td class="muted number" title={describeStability(stability)}>
            {stability === null ? '' : formatPercent(stability)}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

{#if !tested && !run.steering}
  <p class="row muted">
    <Button small disabled={jobs.active('cluster') !== undefined} onclick={measureStability}>
      Measure stability
    </Button>
    Runs from {STARTS} starts, keeps the best, and says how well the others find each cluster.
  </p>
{/if}

<style>
  table {
    table-layout: fixed;
  }
  .size {
    width: 26%;
  }
  .new,
  .stability {
    width: 76px;
  }
  th p {
    padding-left: 33px;
  }
  .count {
    display: grid;
    grid-template-columns: 1fr 54px;
    align-items: center;
    width: 100%;
  }
  .bar {
    min-width: 2px;
    height: 7px;
    border-radius: 2px;
  }
</style>
