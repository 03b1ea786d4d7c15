<script lang="ts">
  import { Download, Pencil, SearchX } from 'lucide';
  import { combinationsOf } from '../../app/requests/claims/coverage.ts';
  import { describeCombination, describeSearch, SEARCH_AID } from '../../app/wording/claims.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Empty from '../ui/Empty.svelte';
  import type { Charting } from './charting.svelte.ts';
  import ChartTable from './ChartTable.svelte';
  import ElementsDialog from './ElementsDialog.svelte';
  import { sought } from './sought.svelte.ts';

  const { charting }: { charting: Charting } = $props();
  const { chart, busy } = $derived(charting);
  const madeAt = $derived(chart?.revision);
  const current = query(['corpus', 'words', 'people'], () => {
    const checked = madeAt;
    return call('suggestions.revision', {}).then((revision) => ({ checked, revision }));
  });
  /** It may quote documents that are gone. */
  const projectChanged = $derived(current.value?.checked === madeAt && current.value?.revision !== madeAt);
  const locked = $derived(busy || charting.isOutdated);
  const combinations = $derived(chart ? combinationsOf(chart) : []);
  let correcting = $state(false);

  $effect(() => () => (sought.match = undefined));
</script>

{#if charting.error}<Callout tone="error">{charting.error}</Callout>{/if}
{#if chart && !busy && (projectChanged || charting.isOutdated)}
  <Callout tone="warning">
    {projectChanged
      ? 'The project has changed since the chart was made.'
      : 'This chart is for the text and settings as they were.'}
    <Button small onclick={() => charting.start()}>Chart again</Button>
  </Callout>
{/if}
{#if chart && !projectChanged}
  <header>
    <div class="row wrap">
      <h2 class="grow">Claim chart</h2>
      {#if chart.claims.length > 1}
        <select
          aria-label="Claim"
          disabled={locked}
          value={chart.claim}
          onchange={({ currentTarget }) => charting.chooseClaim(Number(currentTarget.value))}
        >
          {#each chart.claims as number (number)}<option value={number}>Claim {number}</option>{/each}
        </select>
      {/if}
      <Button small icon={Pencil} disabled={locked} onclick={() => (correcting = true)}>
        Correct elements…
      </Button>
      <Button small icon={Download} disabled={locked} onclick={() => charting.save()}>Save chart…</Button>
    </div>
    <p class="muted small">{SEARCH_AID} {describeSearch(chart)}</p>
  </header>
  {#if combinations.length > 0}
    <ul aria-label="Best coverage">
      {#each combinations as combination (combination.ids.length)}<li>
          {describeCombination(combination)}
        </li>{/each}
    </ul>
  {/if}
  <ChartTable {charting} {chart} {locked} />
  {#if chart.columns.length === 0}
    <Empty
      icon={SearchX}
      title="Nothing close"
      text="No {project.words.document} has a passage close to any element. Try other words for them."
    />
  {/if}
  {#if correcting}
    <ElementsDialog
      elements={chart.elements.map(({ text }) => text)}
      onsave={(elements) => void charting.correctElements(elements)}
      onclose={() => (correcting = false)}
    />
  {/if}
{/if}

<style>
  h2 {
    font-size: var(--text-large);
  }
  p {
    margin-top: 4px;
  }
  select {
    width: auto;
  }
  li:last-child {
    font-weight: 600;
  }
</style>
