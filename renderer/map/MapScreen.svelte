<script lang="ts">
  import NoRun from '../clusters/NoRun.svelte';
  import { project } from '../state/project.svelte.ts';
  import RunMap from './RunMap.svelte';
</script>

<h1 class="visually-hidden">Map</h1>
{#if project.run}
  <RunMap run={project.run.id} />
{:else if project.run === null}
  <NoRun />
{/if}
