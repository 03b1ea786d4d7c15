<script lang="ts">
  import { Dices } from 'lucide';
  import type { SampleView } from '../../app/protocol/review.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import DrawDialog from './DrawDialog.svelte';
  import Interval from './Interval.svelte';
  import Unfinished from './Unfinished.svelte';

  const { sample }: { sample: SampleView | null } = $props();
  const validation = query(['corpus', 'models'], () => call('review.validation', {}));
  const latest = query(['models'], () => call('models.get', {}));
  const inUse = $derived(latest.value?.reuses ?? latest.value?.id);
  const drawable = query(['corpus', 'labels', 'models'], () => call('review.drawable', {}));
  let drawing = $state(false);

  function open(isCounted: (found: SampleView['cases'][number]) => boolean): void {
    view.openDocuments({ documents: sample?.cases.filter(isCounted).map(({ document }) => document) });
  }
</script>

{#if sample && !sample.finished}
  <Unfinished {sample} />
{:else if sample && validation.value}
  {const { size, reviewed, blind, accuracy, labels, model } = $derived(validation.value)}
  <Page
    level={2}
    title="Recall and precision"
    lead="Of model {model}, on a random sample.{blind
      ? ' The true value lies in each range with 95% confidence.'
      : ''}"
  >
    {#snippet actions()}
      {#if drawable.value}<Button icon={Dices} onclick={() => (drawing = true)}>Draw again…</Button>{/if}
    {/snippet}
    {#if !blind}
      <Callout tone="warning">
        This was not a blind review: an earlier Skein let the predictions be seen or accepted, so the figures
        may flatter the model. Draw again for figures that you can rely on.
      </Callout>
    {/if}
    {#if inUse !== undefined && model !== inUse}
      <Callout>Model {inUse} is in use now. Draw again to measure that one.</Callout>
    {/if}
    {#if reviewed < size}
      <Callout>
        {formatNumber(size - reviewed)} of {formatNumber(size)} were not judged. The ranges hold only if none was
        skipped for being hard.
      </Callout>
    {/if}
    <table>
      <thead>
        <tr>
          <th>Label</th><th>Recall: the share that it finds</th><th>Precision: the share that is right</th>
        </tr>
      </thead>
      <tbody>
        {#each labels as { label, recall, precision } (label)}
          <tr>
            <th scope="row">{label}</th>
            <td><Interval proportion={recall} open={() => open((found) => found.label === label)} /></td>
            <td>
              <Interval proportion={precision} open={() => open(({ predicted }) => predicted === label)} />
            </td>
          </tr>
        {/each}
        <tr>
          <th scope="row"><strong>Right overall</strong></th>
          <td><Interval proportion={accuracy} open={() => open(() => true)} /></td>
          <td></td>
        </tr>
      </tbody>
    </table>
  </Page>
{:else if !sample}
  <Empty
    icon={Dices}
    title="How far can the predictions be trusted?"
    text="Label a random sample of {project.words
      .documents}, with the predictions hidden. Skein then gives recall and precision, each with its range."
  >
    {#if drawable.value === 0}
      <p>There is nothing to draw from: every {project.words.document} with a prediction has a label.</p>
    {:else}
      <Button kind="primary" onclick={() => (drawing = true)}>Draw a sample…</Button>
    {/if}
  </Empty>
{/if}

{#if drawing && drawable.value}<DrawDialog
    unlabelled={drawable.value}
    onclose={() => (drawing = false)}
  />{/if}

<style>
  table {
    table-layout: fixed;
  }

  th {
    white-space: normal;
    overflow-wrap: anywhere;
  }

  th:first-child {
    width: 24%;
  }

  td {
    padding: 10px 24px 10px 10px;
  }
</style>
