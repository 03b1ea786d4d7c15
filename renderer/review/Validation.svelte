<script lang="ts">
  import { Dices } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Validation } from '../../app/protocol/review.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import DrawDialog from './DrawDialog.svelte';
  import Interval from './Interval.svelte';

  const { validation }: { validation: Validation | null } = $props();
  let drawing = $state(false);

  /** Only those that were reviewed, since the list shows the predictions for any others. */
  async function openReviewed(filter: Filter): Promise<void> {
    const find = (more: Filter): Promise<Int32Array> =>
      call('documents.find', { filter: { sample: true, ...more } });
    const [cases, unreviewed] = await Promise.all([find(filter), find({ label: null })]);
    view.openDocuments({ documents: cases.filter((id) => !unreviewed.includes(id)) });
  }
</script>

{#if validation}
  {const { size, reviewed, accuracy, labels, model } = $derived(validation)}
  <Page
    level={2}
    title="Recall and precision"
    lead="Of model {model}, on a random sample. The true value lies in each range with 95% confidence."
  >
    {#snippet actions()}<Button icon={Dices} onclick={() => (drawing = true)}>Draw again…</Button>{/snippet}
    {#if model !== project.overview?.model}
      <Callout>A newer model has been trained since. Draw again to measure that one.</Callout>
    {/if}
    {#if reviewed < size}
      <Callout>
        {formatNumber(size - reviewed)} of {formatNumber(size)} still have no label. The ranges narrow as you go
        on, and hold only if you skip none.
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
            <td><Interval proportion={recall} open={() => view.openDocuments({ sample: true, label })} /></td>
            <td>
              <Interval
                proportion={precision}
                open={() => attempt(openReviewed({ prediction: label, model }))}
              />
            </td>
          </tr>
        {/each}
        <tr>
          <th scope="row"><strong>Right overall</strong></th>
          <td><Interval proportion={accuracy} open={() => attempt(openReviewed({}))} /></td>
          <td></td>
        </tr>
      </tbody>
    </table>
  </Page>
{:else}
  <Empty
    icon={Dices}
    title="How far can the predictions be trusted?"
    text="Label a random sample of {project.words
      .documents}, with the predictions hidden. Skein then gives recall and precision, each with its range."
  >
    <Button kind="primary" onclick={() => (drawing = true)}>Draw a sample…</Button>
  </Empty>
{/if}

{#if drawing}<DrawDialog onclose={() => (drawing = false)} />{/if}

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
