<script lang="ts">
  import { skipsContained } from '../../app/requests/filter.ts';
  import { describeGain, describeRanker, describeRecall } from '../../app/wording/tag-queue.ts';
  import SkipContained from '../overlap/SkipContained.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Segments from '../ui/Segments.svelte';
  import { reviewChoices, TAG_QUEUES } from './choices.svelte.ts';
  import DecisionPane from './DecisionPane.svelte';
  import QueueColumn from './QueueColumn.svelte';
  import { retrainWhenDue } from './retraining.svelte.ts';
  import { followRanking, followSample } from './tag-queue.svelte.ts';
  import TagProgress from './TagProgress.svelte';

  const choices = reviewChoices();
  const isSample = $derived(choices.tagQueue === 'sample');
  const likeliest = followRanking(() => !isSample);
  const sample = followSample(() => isSample);
  const queue = $derived(isSample ? sample : likeliest);
  const progress = query(['corpus', 'tags'], () =>
    call('queue.progress', {
      tags: choices.tags,
      target: choices.targetRecall,
      skipContained: skipsContained(view.filter),
    }),
  );
  /** As the project spells them. */
  const tags = $derived(progress.value?.map(({ tag }) => tag) ?? []);
  const error = $derived(queue.error ?? progress.error);
  retrainWhenDue(() => likeliest.ranking);

  $effect(() => {
    // A saved model’s predictions are older than the queue’s order, and would sway a random sample.
    predictionMask.on = true;
    return () => (predictionMask.on = false);
  });
</script>

<QueueColumn ids={queue.ids}>
  {#snippet actions()}
    <span class="grow"></span>
    <Button small onclick={() => (choices.isChoosingTags = true)}>Change tags…</Button>
  {/snippet}
  <div class="row wrap">
    <Segments label="Queue" options={TAG_QUEUES} bind:value={choices.tagQueue} />
    <span class="grow"></span>
    <Button small aria-pressed={view.document === null} onclick={() => view.read(null)}>Progress</Button>
  </div>
  {#each progress.value ?? [] as own, at (own.tag)}
    {const order = $derived(queue.ranking?.tags.at(at))}
    <div class="small">
      <p><strong>{own.tag}</strong>: {describeGain(own)}</p>
      <p class="muted">{describeRecall(own)[0]} {order && describeRanker(order.orderedBy)}</p>
    </div>
  {/each}
  {#if !queue.ids && !error}<p class="small muted">Reading the {project.words.documents}…</p>{/if}
  {#if jobs.active('train')}<p class="small muted">LinkedRNN is training; you can go on.</p>{/if}
  {#if project.kind === 'mail'}
    <SkipContained
      listed={isSample ? { skipContained: skipsContained(view.filter) } : view.filter}
      areas={[]}
    />
  {/if}
  {#if error}<Callout tone="error">{error}</Callout>{/if}
</QueueColumn>

{#if view.document !== null && tags.length > 0}
  <DecisionPane id={view.document} {tags} {queue} />
{:else if progress.value && queue.ids}
  <TagProgress progress={progress.value} {queue} />
{/if}
