<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatPercent } from '../ui/format.ts';

  const LEAST_SHARE = 0.2;

  /** A document's cluster, and any others that have a large share in it. */
  const { id, cluster }: { id: number; cluster: number } = $props();
  const found = query(['runs'], () => {
    const asked = id;
    return call('documents.shares', { id }).then((shares) => ({ asked, shares }));
  });
  const shares = $derived(found.value?.asked === id ? found.value.shares : []);
  const others = $derived(shares.filter((other) => other.cluster !== cluster && other.share >= LEAST_SHARE));

  function describe(subject: number): string {
    const share = shares.find((each) => each.cluster === subject)?.share;
    return `${project.clusterName(subject)}${share === undefined ? '' : `: ${formatPercent(share)} of this ${project.words.document}`}`;
  }

  function open(subject: number): void {
    if (subject === UNASSIGNED) view.openDocuments({ clusters: [subject] });
    else view.openCluster(subject);
  }
</script>

<button class="row small" title={describe(cluster)} onclick={() => open(cluster)}>
  <ClusterBadge {cluster} /><span class="truncate">{project.clusterName(cluster)}</span>
</button>
{#each others as other (other.cluster)}
  <button class="other row small" title={describe(other.cluster)} onclick={() => open(other.cluster)}>
    <ClusterBadge cluster={other.cluster} /><span class="muted">{formatPercent(other.share)}</span>
  </button>
{/each}

<style>
  button {
    gap: 6px;
    color: var(--ink-soft);
  }

  button:hover {
    color: var(--accent);
  }

  .other {
    flex: none;
    gap: 4px;
  }

  @container (width < 520px) {
    .other {
      display: none;
    }
  }
</style>
