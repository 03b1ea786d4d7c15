<script lang="ts">
  import { Play } from 'lucide';
  import { FEWEST_EXAMPLES } from '../../app/protocol/limits.ts';
  import SkipContained from '../overlap/SkipContained.svelte';
  import { isEnoughToLearn, train } from '../prediction/training.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { formatNumber } from '../ui/format.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import { QUEUES, reviewChoices, WITHOUT_MODEL } from './choices.svelte.ts';
  import QueueColumn from './QueueColumn.svelte';
  import ReviewPane from './ReviewPane.svelte';
  import { followQueue } from './queue.svelte.ts';
  import Sample from './Sample.svelte';
  import Tally from './Tally.svelte';
  import Validation from './Validation.svelte';

  const choices = reviewChoices();
  /** What was selected on another screen, for another purpose, takes no label from these keys. */
  const inherited = selection.ids;
  const job = $derived(jobs.active('train'));
  const latest = query(['models'], () => call('models.get', {}));
  /** A model of numbers orders no queue. */
  const model = $derived(latest.value?.target === 'label' ? latest.value : undefined);
  const hasModel = $derived(latest.value === undefined ? undefined : model !== undefined);
  const sample = query(['corpus', 'labels'], () => call('review.sample', {}));
  /** A sample can be finished whatever has been trained since. */
  const canValidate = $derived(model !== undefined || Boolean(sample.value));
  const queue = followQueue(
    () => hasModel,
    () => canValidate,
  );
  const tooFewLabels = $derived(!isEnoughToLearn(project.labels));

  // A new model may not know the label that was asked for.
  $effect(() => {
    if (model && choices.wanted !== undefined && !model.classes.includes(choices.wanted))
      choices.wanted = undefined;
  });

  $effect(() => {
    predictionMask.on = queue.isSample;
    return () => (predictionMask.on = false);
  });
</script>

<QueueColumn ids={queue.ids}>
  {#snippet actions()}
    <button
      class="link"
      title="Show the labels so far"
      disabled={queue.isSample}
      onclick={() => view.read(null)}
    >
      {formatNumber(project.labels.reduce((sum, { count }) => sum + count, 0))} labelled
    </button>
    <span class="grow"></span>
    <Button
      kind="primary"
      small
      icon={Play}
      title={tooFewLabels
        ? `Training needs two labels or more, on ${project.count(FEWEST_EXAMPLES)} in all`
        : undefined}
      disabled={job !== undefined || tooFewLabels}
      onclick={() => train(model?.request ?? { target: 'label' })}
    >
      {model ? 'Train again' : 'Train'}
    </Button>
  {/snippet}
  {#if canValidate}
    <div class="row wrap">
      <Segments label="Queue" options={model ? QUEUES : WITHOUT_MODEL} bind:value={choices.queue} />
      {#if model && choices.queue === 'likely'}
        <select class="grow" aria-label="Predicted label" data-yields-letters bind:value={choices.wanted}>
          <option value={undefined}>Any label</option>
          {#each model.classes as name (name)}<option value={name}>{name}</option>{/each}
        </select>
      {/if}
    </div>
    {#if queue.isSample && sample.value}<Sample sample={sample.value} />{/if}
  {:else if hasModel === false}
    <p class="muted">
      {#if tooFewLabels}Use two labels or more, on a handful of {project.words.documents} each, then train. Search
        to find good examples.{:else}Once each label has a handful of {project.words.documents}, train. The
        model then puts the most useful ones first.{/if}
    </p>
  {/if}
  {#if project.kind === 'mail' && queue.filter}<SkipContained listed={queue.filter} areas={[]} />{/if}
  {#if job}<JobProgress {job} />{/if}
  {#if queue.error ?? latest.error}<Callout tone="error">{queue.error ?? latest.error}</Callout>{/if}
</QueueColumn>

{#if view.document !== null}
  <ReviewPane id={view.document} {queue} {inherited} />
{:else if queue.isSample}
  {#if sample.value !== undefined}<Validation sample={sample.value} />{/if}
{:else if queue.ids}
  <Tally isEmpty={queue.ids.length === 0} />
{/if}

<style>
  select {
    flex-basis: 160px;
  }

  .link:disabled {
    color: var(--muted);
    text-decoration: none;
  }
</style>
