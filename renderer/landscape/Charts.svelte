<script lang="ts">
  import { Download } from 'lucide';
  import type { Snippet } from 'svelte';
  import type { Filter } from '../../app/protocol/filter.ts';
  import {
    type Landscape,
    LANDSCAPE_CHARTS,
    type LandscapeChart,
    type LandscapeOptions,
  } from '../../app/protocol/landscape.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { NOTHING_TO_SHOW, topicNoun } from '../../app/wording/landscape.ts';
  import { save } from '../exporting/save.ts';
  import { captioned } from '../search/captions.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Bars from '../ui/Bars.svelte';
  import Button from '../ui/Button.svelte';
  import Columns from '../ui/Columns.svelte';
  import Section from '../ui/Section.svelte';
  import Segments from '../ui/Segments.svelte';
  import { landscapeChoices } from './choices.svelte.ts';
  import FilingsChart from './FilingsChart.svelte';
  import GrowthTable from './GrowthTable.svelte';
  import KeyPatents from './KeyPatents.svelte';
  import MatrixChart from './MatrixChart.svelte';
  import type { Open } from './open.ts';

  const { landscape, asked }: { landscape: Landscape; asked: LandscapeOptions & { filter: Filter } } =
    $props();
  const { unit, filings, jurisdictions, owners, growth, newcomers, citations, keyPatents } =
    $derived(landscape);
  const choices = $derived(landscapeChoices());
  const topic = $derived(topicNoun(landscape));
  const citable = $derived((['owners', 'topics'] as const).filter((by) => citations[by].cells.length > 0));
  const citationsBy = $derived(citable.find((by) => by === choices.citationsBy) ?? citable.at(0) ?? 'owners');
  let page: Element | null = null;

  const open: Open = async (slice, caption) => {
    const filter = { ...asked.filter, unit: undefined };
    const documents = await attempt(call('landscape.documents', { ...asked, slice }));
    choices.scrollTop = page?.scrollTop ?? 0;
    if (documents) view.openDocuments(allOf(filter, captioned(documents, caption)));
  };

  function restoreScroll(element: Element): void {
    page = element.closest('.page');
    page?.scrollTo({ top: choices.scrollTop });
    choices.scrollTop = 0;
  }
</script>

{#snippet chart(name: LandscapeChart, size: number, body: Snippet)}
  {const notes = $derived(landscape.notes[name])}
  <div role="group" aria-label={LANDSCAPE_CHARTS[name]}>
    <Section title={LANDSCAPE_CHARTS[name]}>
      {#snippet actions()}
        <Button
          small
          kind="quiet"
          icon={Download}
          label="Save these numbers"
          disabled={size === 0}
          onclick={() => save('landscape', 'csv', { ...asked, chart: [name] })}
        />
      {/snippet}
      <p class="muted small">{notes.counts}</p>
      {#if size > 0}{@render body()}{:else}<p class="muted">{NOTHING_TO_SHOW}</p>{/if}
      {#if notes.lacks.length > 0}<p class="lacks small">{notes.lacks.join(' ')}</p>{/if}
    </Section>
  </div>
{/snippet}

{#snippet filingsBody()}<FilingsChart {filings} {unit} {open} />{/snippet}

{#snippet jurisdictionsBody()}
  <Bars
    label="Offices"
    bars={jurisdictions.map(({ id, name, count }) => ({
      label: name,
      value: count,
      open: () => open({ has: { jurisdictions: id } }, `published by ${name}`),
    }))}
  />
{/snippet}

{#snippet newcomersBody()}
  <Bars
    label="New owners"
    bars={newcomers.map(({ id, name, count, firstYear }) => ({
      label: name,
      value: count,
      text: `${formatCount(count)} since ${firstYear}`,
      open: () => open({ has: { owners: id } }, name),
    }))}
  />
{/snippet}

{#snippet ownersBody()}
  <MatrixChart
    corner="Owner"
    matrix={owners}
    {unit}
    sliceOf={(row, column) => ({
      has: { ...(row && { owners: row.id }), ...(column && { topics: column.id }) },
    })}
    captionOf={(row, column) => [row?.name, column?.name].filter(Boolean).join(' in ')}
    {open}
  />
{/snippet}

{#snippet growthBody()}
  {#if growth}
    <div class="pair">
      <GrowthTable noun={topic} by="topics" {growth} {open} />
      <GrowthTable noun="Owner" by="owners" {growth} {open} />
    </div>
  {/if}
{/snippet}

{#snippet citationsBody()}
  {#if citable.length > 1}
    <Segments
      label="Citations by"
      options={citable.map((value) => ({ value, label: value === 'owners' ? 'Owner' : topic }))}
      bind:value={() => citationsBy, (by) => (choices.citationsBy = by)}
    />
  {/if}
  <MatrixChart
    corner="Citing down, cited across"
    matrix={citations[citationsBy]}
    {unit}
    sliceOf={(row, column) => ({
      has: row && { [citationsBy]: row.id },
      cites: column ? { [citationsBy]: column.id } : {},
    })}
    captionOf={(row, column) => `${row?.name ?? 'those'} citing ${column?.name ?? 'any of these'}`}
    {open}
  />
{/snippet}

{#snippet keyPatentsBody()}<KeyPatents patents={keyPatents} {open} />{/snippet}

<div class="stack charts" {@attach restoreScroll}>
  {@render chart('filings', filings.years.length, filingsBody)}
  {@render chart('owners', owners.rows.length, ownersBody)}
  {@render chart('growth', growth ? growth.topics.length + growth.owners.length : 0, growthBody)}
  <Columns>
    {@render chart('newcomers', newcomers.length, newcomersBody)}
    {@render chart('jurisdictions', jurisdictions.length, jurisdictionsBody)}
  </Columns>
  {@render chart('citations', citable.length, citationsBody)}
  {@render chart('key-patents', keyPatents.length, keyPatentsBody)}
</div>

<style>
  .charts {
    gap: 28px;
  }
  .pair {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(420px, 100%), 1fr));
    align-items: start;
    gap: 16px 32px;
  }
  .lacks {
    color: var(--warning);
  }
</style>
