<script lang="ts">
  import { Shapes } from 'lucide';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import { findClusters } from './steering.ts';

  const job = $derived(jobs.active('import', 'importSample', 'remove', 'reread', 'takeOut', 'cluster'));
</script>

<Empty
  icon={Shapes}
  title={job ? 'The clusters are on their way' : 'No clusters yet'}
  text="Skein groups the {project.words.documents} by their words and their {project.words.links}."
>
  {#if job}
    <JobProgress {job} />
  {:else}
    <Button kind="primary" onclick={() => findClusters({})}>Find clusters</Button>
    <Button onclick={() => (dialogs.cluster = true)}>With options…</Button>
  {/if}
</Empty>
