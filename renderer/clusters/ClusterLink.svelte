<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';

  const { cluster }: { cluster: number } = $props();
</script>

<button class="row" title={project.clusterName(cluster)} onclick={() => view.openCluster(cluster)}>
  <ClusterBadge {cluster} /><span class="truncate">{project.clusterName(cluster)}</span>
</button>

<style>
  button {
    max-width: 100%;
    font-weight: 550;
  }
  button:hover {
    color: var(--accent);
  }
</style>
