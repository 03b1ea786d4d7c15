<script lang="ts">
  import NoRun from '../clusters/NoRun.svelte';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import DataFiles from './DataFiles.svelte';
  import Report from './Report.svelte';

  const PARTS = [
    { value: 'report', label: 'Report' },
    { value: 'data', label: 'Data files' },
  ] as const;

  let part = $state<(typeof PARTS)[number]['value']>(selection.size > 0 ? 'data' : 'report');
  const saving = $derived(jobs.active('export'));
</script>

<div class="export">
  <header class="row">
    <h1>Export</h1>
    <Segments label="What to export" options={PARTS} bind:value={part} />
    {#if saving}<div class="progress"><JobProgress job={saving} /></div>{/if}
  </header>
  {#if part === 'data'}
    <DataFiles />
  {:else if project.run}
    {#key project.run.id}<Report run={project.run} />{/key}
  {:else if project.run === null}
    <NoRun />
  {/if}
</div>

<style>
  .export {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  header {
    flex: none;
    gap: 20px;
    height: 64px;
    padding: 0 28px;
    border-bottom: 1px solid var(--line);
  }
  .progress {
    width: 320px;
    margin-left: auto;
  }
</style>
