<script lang="ts">
  import { Map } from 'lucide';
  import { jobs } from '../state/jobs.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import type { SceneRequest } from './scene.svelte.ts';

  /** Stands in for a map that is not there yet. */
  const { request }: { request: SceneRequest } = $props();
  const job = $derived(jobs.active('layout'));
</script>

{#if request.error !== undefined}
  <Empty icon={Map} title="The map was not drawn" text={request.error}>
    <Button kind="primary" onclick={request.retry}>Draw the map</Button>
  </Empty>
{:else if job}
  <Empty icon={Map} title="Drawing the map" text="This is done once for each clustering.">
    <JobProgress {job} />
  </Empty>
{/if}
