<script lang="ts">
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterDetail from './ClusterDetail.svelte';
  import ClusterList from './ClusterList.svelte';
  import NoRun from './NoRun.svelte';
  import RunOverview from './RunOverview.svelte';
  import UnplacedNames from './UnplacedNames.svelte';

  const cluster = $derived(project.cluster(view.cluster));
</script>

{#if project.run === null}
  <div><NoRun /><UnplacedNames /></div>
{:else if project.run}
  <ClusterList run={project.run} />
  {#if cluster}
    {#key cluster.id}<ClusterDetail run={project.run} {cluster} />{/key}
  {:else}
    <RunOverview run={project.run} />
  {/if}
{/if}

<style>
  div {
    display: grid;
    flex: 1;
    grid-template: 1fr auto / minmax(0, 760px);
    justify-content: center;
    padding: 0 32px 32px;
    overflow: auto;
  }
</style>
