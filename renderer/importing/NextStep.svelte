<script lang="ts">
  import { ArrowRight } from 'lucide';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { findClusters, steer } from '../clusters/steering.ts';
  import Button from '../ui/Button.svelte';
  import { plural } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import { hasNew } from '../placing/counts.svelte.ts';
  import { describeNew } from '../../app/wording/placing.ts';

  const TITLES: Partial<Record<string, string>> = {
    cluster: 'Finding clusters',
    steer: 'Finding clusters',
    remove: 'Removing',
    prepare: 'Preparing',
  };

  const job = $derived(
    jobs.active('import', 'importSample', 'remove', 'reread', 'takeOut', 'prepare', 'cluster', 'steer'),
  );
  const { run } = $derived(project);
</script>

{#if job ?? (project.overview?.prepared && project.overview.documents)}
  <div class="step row">
    {#if job}
      <strong>{TITLES[job.name] ?? 'Importing'}</strong>
      <div class="grow"><JobProgress {job} /></div>
    {:else if run && run.newer <= 0 && !hasNew()}
      <p class="grow">
        <strong>Ready.</strong> The {project.words.documents} fall into {plural(
          run.clusters.length,
          'cluster',
        )}.
      </p>
      <Button kind="primary" onclick={() => view.show('map')} icon={ArrowRight}>Open the map</Button>
    {:else if run}
      <p class="grow">
        {describeNew(run.new, project.words.document)}
        {#if run.newer > 0}The clusters leave out {project.count(run.newer)} imported or restored since.{/if}
        {#if hasNew()}<button class="link" onclick={() => view.openDocuments({ isNew: true })}>
            List the new ones
          </button>{/if}
      </p>
      <Button onclick={() => (dialogs.cluster = true)}>Start afresh…</Button>
      <Button kind="primary" onclick={() => steer({ action: 'refine' })}>Update the clusters</Button>
    {:else}
      <p class="grow">There are no clusters yet.</p>
      <Button kind="primary" onclick={() => findClusters({})}>Find clusters</Button>
    {/if}
  </div>
{/if}

<style>
  .step {
    gap: 12px;
    min-height: 58px;
    padding: 10px 14px 10px 18px;
    border-radius: var(--radius-large);
    background: var(--accent-soft);
  }
</style>
