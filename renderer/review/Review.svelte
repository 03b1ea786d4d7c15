<script lang="ts">
  import { Play } from 'lucide';
  import { train } from '../predict/training.ts';
  import DocumentList from '../reader/DocumentList.svelte';
  import { blindfold } from '../state/blindfold.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { formatNumber } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import { QUEUES, reviewChoices } from './choices.svelte.ts';
  import Desk from './Desk.svelte';
  import { followQueue } from './queue.svelte.ts';
  import Sample from './Sample.svelte';
  import Tally from './Tally.svelte';
  import Validation from './Validation.svelte';

  const choices = reviewChoices();
  const job = $derived(jobs.active('train'));
  const latest = query(['models'], () => call('models.get', {}));
  /** A model of numbers orders no queue. */
  const model = $derived(latest.value?.target === 'label' ? latest.value : undefined);
  const hasModel = $derived(latest.value === undefined ? undefined : model !== undefined);
  const queue = followQueue(() => hasModel);
  const validation = query(['labels', 'models'], () =>
    queue.isSample ? call('review.validation', {}) : null,
  );
  const tooFewLabels = $derived(project.labels.length < 2);

  $effect(() => {
    blindfold.on = queue.isSample;
    return () => (blindfold.on = false);
  });
</script>

<div class="queue">
  <header class="stack">
    <div class="row">
      <h1>Review</h1>
      <button
        class="link"
        title="Show the labels so far"
        disabled={queue.isSample}
        onclick={() => view.read(null)}
      >
        {formatNumber(project.overview?.labelled ?? 0)} labelled
      </button>
      <span class="grow"></span>
      <Button
        kind="primary"
        small
        icon={Play}
        title={tooFewLabels ? 'Training needs two labels or more' : undefined}
        disabled={job !== undefined || tooFewLabels}
        onclick={() => train(model?.request ?? { target: 'label' })}
      >
        {model ? 'Train again' : 'Train'}
      </Button>
    </div>
    {#if model}
      <div class="row wrap">
        <Segments label="Queue" options={QUEUES} bind:value={choices.queue} />
        {#if choices.queue === 'likely'}
          <select class="grow" aria-label="Predicted label" data-yields-letters bind:value={choices.wanted}>
            <option value={undefined}>Any label</option>
            {#each model.classes as name (name)}<option value={name}>{name}</option>{/each}
          </select>
        {/if}
      </div>
      {#if validation.value}<Sample validation={validation.value} />{/if}
    {:else if hasModel === false}
      <p class="muted">
        {#if tooFewLabels}Use two labels or more, on a handful of {project.words.documents} each, then train. Search
          to find good examples.{:else}Once each label has a handful of {project.words.documents}, train. The
          model then puts the most useful ones first.{/if}
      </p>
    {/if}
    {#if job}<JobProgress {job} />{/if}
    {#if queue.error ?? latest.error}<Callout tone="error">{queue.error ?? latest.error}</Callout>{/if}
  </header>
  {#if queue.ids?.length}<DocumentList ids={queue.ids} />{/if}
</div>

{#if view.document !== null}
  <Desk id={view.document} {queue} />
{:else if queue.isSample}
  {#if validation.value !== undefined}<Validation validation={validation.value} />{/if}
{:else if queue.ids}
  <Tally isEmpty={queue.ids.length === 0} />
{/if}

<style>
  .queue {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(380px, 36%, 600px);
    border-right: 1px solid var(--line);
  }

  header {
    flex: none;
    gap: 10px;
    padding: 12px 14px;
    border-bottom: 1px solid var(--line);
  }

  h1 {
    font-size: 18px;
  }

  .link:disabled {
    color: var(--muted);
    text-decoration: none;
  }
</style>
