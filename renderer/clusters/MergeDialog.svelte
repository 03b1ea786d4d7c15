<script lang="ts">
  import type { ClusterView, RunView } from '../../app/protocol/clusters.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { followSizes } from './sizes.svelte.ts';
  import { steer } from './steering.ts';

  const { run, cluster, onclose }: { run: RunView; cluster: ClusterView; onclose: () => void } = $props();
  const sizeOf = followSizes(() => run);
  let chosen = $state<number[]>([]);

  function likeness(other: ClusterView): number {
    const weights = new Map(cluster.keywords.map(({ word, weight }) => [word, weight]));
    return other.keywords.reduce((sum, { word, weight }) => sum + weight * (weights.get(word) ?? 0), 0);
  }

  const others = $derived(
    run.clusters
      .filter(({ id, bulk }) => id !== cluster.id && !bulk)
      .sort((a, b) => likeness(b) - likeness(a)),
  );
</script>

<Dialog
  title="Merge “{cluster.name}” with"
  action={{
    label: 'Merge',
    disabled: chosen.length === 0,
    run: () => steer({ action: 'merge', clusters: [cluster.id, ...chosen] }),
  }}
  {onclose}
>
  <p class="muted">Those that share the most keywords come first.</p>
  <div>
    {#each others as other (other.id)}
      {const { id, name } = $derived(other)}
      <label class="row">
        <input type="checkbox" value={id} bind:group={chosen} />
        <ClusterBadge cluster={id} />
        <span class="grow truncate">{name}</span>
        <span class="muted small number">{formatNumber(sizeOf(other))}</span>
      </label>
    {/each}
  </div>
</Dialog>

<style>
  label {
    height: 30px;
    cursor: pointer;
  }
</style>
