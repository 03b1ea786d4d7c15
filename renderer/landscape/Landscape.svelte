<script lang="ts">
  import { ChartColumn, Download } from 'lucide';
  import { describeTotal } from '../../app/wording/landscape.ts';
  import { save } from '../exporting/save.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import Segments from '../ui/Segments.svelte';
  import Charts from './Charts.svelte';
  import { landscapeChoices } from './choices.svelte.ts';

  const SOURCES = [
    { value: 'clusters', label: 'Clusters' },
    { value: 'classes', label: 'Classes' },
  ] as const;

  const choices = $derived(landscapeChoices());
  const isPatents = $derived(project.kind === 'patent');
  /** With what was asked, so that a click lists what is on the screen even while another answer is on its way. */
  const answer = query([...DOCUMENT_AREAS, 'names', 'notes'], () => {
    const asked = { ...choices.options, filter: project.inUnit(view.filter) };
    return isPatents
      ? call('landscape.get', { ...asked, limit: choices.limit }).then((landscape) => ({ landscape, asked }))
      : null;
  });
  const shown = $derived(answer.value?.landscape);
</script>

{#if isPatents}
  <Page title="Landscape" lead={shown && `${describeTotal(shown)}. Click a number to list what it counts.`}>
    {#snippet actions()}
      {#if project.run}
        <Segments
          label="Topics from"
          options={SOURCES}
          bind:value={
            () => choices.topicsFrom ?? 'clusters',
            (source) => (choices.topicsFrom = source === 'classes' ? source : undefined)
          }
        />
      {/if}
      <select aria-label="Recent years" bind:value={choices.period}>
        {#each [2, 3, 5, 10] as years (years)}<option value={years}>Recent: {years} years</option>{/each}
      </select>
      <select aria-label="Rows" bind:value={choices.limit}>
        {#each [10, 15, 30, 50] as rows (rows)}<option value={rows}>Top {rows}</option>{/each}
      </select>
      <Button icon={Download} onclick={() => save('landscape', 'xlsx', answer.value?.asked)}>
        Save numbers…
      </Button>
    {/snippet}
    <Answer to={answer}>
      {#snippet children({ landscape, asked })}
        {#if landscape.total === 0}
          <Empty icon={ChartColumn} title="No patent passes the filter" />
        {:else}
          <Charts {landscape} {asked} />
        {/if}
      {/snippet}
    </Answer>
  </Page>
{:else}
  <Empty icon={ChartColumn} title="A landscape needs patents" text="This project is not one of patents." />
{/if}
