<script lang="ts">
  import { Dices, Play, TrendingUp } from 'lucide';
  import type { TagProgress } from '../../app/protocol/tag-queue.ts';
  import { describeGain, describeOrder, describeRecall } from '../../app/wording/tag-queue.ts';
  import { train } from '../prediction/training.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { formatPercent } from '../ui/format.ts';
  import LineChart from '../ui/LineChart.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import { reviewChoices } from './choices.svelte.ts';
  import type { DecisionQueue } from './tag-queue.svelte.ts';

  const TARGETS = [0.7, 0.75, 0.8, 0.85, 0.9, 0.95];

  const { progress, queue }: { progress: TagProgress[]; queue: DecisionQueue } = $props();
  const choices = reviewChoices();
  const isEmpty = $derived((queue.ranking?.waiting ?? queue.ids?.length) === 0);
  const scope = $derived(view.filtered ? ', whatever the filter' : '');
  const isTraining = $derived(jobs.active('train') !== undefined);
  const canRank = $derived(choices.query !== '' || progress.every(({ found }) => found > 0));

  function saveRanking(): void {
    void train({ tag: progress.map(({ tag }) => tag), query: choices.query || undefined });
    view.show('predict');
  }
</script>

<Page
  level={2}
  title={isEmpty ? 'Nothing to decide here' : 'Progress'}
  lead="Recall is the share that you have found of all {project.words
    .documents} that should have the tag{scope}."
>
  {#snippet actions()}
    <label class="row small">
      Target recall
      <select bind:value={choices.targetRecall}>
        {#each TARGETS as target (target)}<option value={target}>{formatPercent(target)}</option>{/each}
      </select>
    </label>
    {#if choices.tagQueue !== 'sample'}
      <Button icon={Dices} onclick={() => (choices.tagQueue = 'sample')}>Estimate recall</Button>
    {/if}
    <Button kind="primary" icon={Play} disabled={isEmpty} onclick={queue.resume}>Go on</Button>
  {/snippet}
  {#each progress as own, at (own.tag)}
    {const [verdict, grounds] = $derived(describeRecall(own))}
    {const order = $derived(queue.ranking?.tags.at(at))}
    <Section title={own.tag} hint={describeGain(own)}>
      {#snippet actions()}
        <Button
          small
          kind="quiet"
          disabled={own.found === 0}
          onclick={() => view.openDocuments({ tag: own.tag })}
        >
          Show the found
        </Button>
      {/snippet}
      <Callout><strong>{verdict}</strong> {grounds}</Callout>
      {#if own.decided > 0}
        <LineChart
          lines={[
            { name: own.tag, points: own.curve.map(({ decided, found }) => ({ x: decided, y: found })) },
          ]}
          xLabel="Decided"
          yLabel="Found"
        />
      {/if}
      {#if order}<p class="small muted">{describeOrder(order)}</p>{/if}
    </Section>
  {/each}
  {#if canRank}
    <div class="row">
      <Button icon={TrendingUp} disabled={isTraining} onclick={saveRanking}>Save the ranking</Button>
      <span class="small muted">
        {isTraining
          ? 'Once the training has ended.'
          : 'As the latest model, for Predict, the filter, the map and Export.'}
      </span>
    </div>
  {/if}
</Page>
