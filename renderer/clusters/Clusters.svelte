<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterDetail from './ClusterDetail.svelte';
  import ClusterList from './ClusterList.svelte';
  import NoRun from './NoRun.svelte';
  import RunOverview from './RunOverview.svelte';

  const cluster = $derived(project.cluster(view.cluster));
</script>

{#if project.run === null}
  <NoRun />
{:else if project.run}
  <ClusterList run={project.run} />
  {#if cluster}
    {#key cluster.id}<ClusterDetail run={project.run} {cluster} />{/key}
  {:else}
    <RunOverview run={project.run} />
  {/if}
{/if}
