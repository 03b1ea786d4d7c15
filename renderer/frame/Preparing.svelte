<!-- Stands in for the screens while the corpus is half prepared, and has that finished where no job is at it. -->
<script lang="ts">
  import { Hourglass } from 'lucide';
  import { CHANGES_CORPUS } from '../../app/protocol/jobs.ts';
  import { call, runJob } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import JobProgress from '../ui/JobProgress.svelte';

  const { shown }: { shown: boolean } = $props();

  const job = $derived(jobs.active('prepare', ...CHANGES_CORPUS));
  const isChanging = $derived(jobs.active(...CHANGES_CORPUS) !== undefined);
  /** The button is offered only once the window's own attempt is over. */
  let attempts = $state(0);

  async function finish(): Promise<void> {
    // The end of a job is heard of before its changes are.
    const { prepared } = await call('project.overview', {});
    if (!prepared && !job) await runJob('prepare', {});
  }

  $effect(() => {
    if (!isChanging) void attempt(finish()).then(() => attempts++);
  });

  /** The screen beneath would take a key for a judgement of a document that nobody sees. */
  function keepFromScreen(event: KeyboardEvent): void {
    if (shown && !(event.target as Element).closest('input, dialog, [popover]')) event.stopPropagation();
  }
</script>

<svelte:window onkeydowncapture={keepFromScreen} />

{#if shown}
  <div class="cover">
    <Empty
      icon={Hourglass}
      title={job || attempts === 0 ? 'The project is being prepared' : 'The project is not ready'}
      text="People, threads and words are worked out anew after an import or a removal. Until then, answers would be incomplete."
    >
      {#if job}
        <div class="progress"><JobProgress {job} /></div>
      {:else if attempts > 0}
        <Button kind="primary" onclick={() => attempt(finish())}>Finish preparing</Button>
      {/if}
    </Empty>
  </div>
{/if}

<style>
  .cover {
    position: absolute;
    inset: 0;
    display: flex;
    background: var(--surface);
  }
  .progress {
    width: 380px;
  }
</style>
