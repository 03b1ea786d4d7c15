<script lang="ts" module>
  /** Kept from one list to the next. */
  const chosen = $state({ column: '' });
</script>

<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Bars from '../ui/Bars.svelte';
  import { plural } from '../ui/format.ts';
  import Section from '../ui/Section.svelte';
  import { allOf } from './conditions.ts';

  const MOST = 20;

  /** How the documents of `filter` divide by any other column of their tables. */
  const { filter }: { filter: Filter } = $props();
  const columns = query(['corpus'], () => call('documents.columns', {}));
  const column = $derived(columns.value?.find((name) => name === chosen.column));
  const counts = query(DOCUMENT_AREAS, () =>
    column === undefined ? null : call('documents.columnCounts', { filter: project.inUnit(filter), column }),
  );
</script>

{#if columns.value?.length}
  <Section title="By column">
    {#snippet actions()}
      <select
        aria-label="Column to count by"
        bind:value={() => column ?? '', (name) => (chosen.column = name)}
      >
        <option value="">Choose…</option>
        {#each columns.value ?? [] as name (name)}<option value={name}>{name}</option>{/each}
      </select>
    {/snippet}
    {#if column !== undefined && counts.value}
      <Bars
        label={column}
        bars={counts.value.slice(0, MOST).map(({ value, count }) => ({
          label: value,
          value: count,
          open: () => view.openDocuments(allOf(filter, { column: { name: column, value } })),
        }))}
      />
      {#if counts.value.length === 0}
        <p class="muted small">None of these has a value there.</p>
      {:else if counts.value.length > MOST}
        <p class="muted small">
          And {plural(counts.value.length - MOST, 'rarer value')}. Search for one as column:"{column}=…".
        </p>
      {/if}
    {/if}
  </Section>
{/if}

<style>
  select {
    --control: 26px;
    min-width: 0;
    max-width: 200px;
  }
</style>
