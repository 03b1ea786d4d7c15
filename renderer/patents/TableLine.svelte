<script lang="ts">
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import { formatDay } from '../../app/wording/format.ts';
  import { describeFact, formatFact } from '../../app/wording/patent-facts.ts';
  import { titleOf } from '../reader/describe.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import { type Column, tracksOf } from './table.svelte.ts';

  const { row, columns }: { row: DocumentRow; columns: Column[] } = $props();
</script>

<span class="line small" style:grid-template-columns={tracksOf(columns)}>
  {#each columns as { name, title } (name)}
    <span class="truncate">
      <span class="visually-hidden">{title}</span>
      {#if name === 'number'}
        {row.key}
      {:else if name === 'title'}
        <strong title={row.title}><Highlighted text={titleOf(row)} matches={row.titleMatches} /></strong>
      {:else if name === 'applicant'}
        <span title={row.byline}>{row.byline}</span>
      {:else if name === 'published'}
        {formatDay(row.localDate)}
      {:else if row.patent && row.patent[name] !== null}
        <span
          class={{ counted: row.patent.countedHere.some((fact) => fact === name) }}
          title={describeFact(row.patent, name)}
        >
          {formatFact(row.patent, name)}
        </span>
      {:else}
        <span class="muted" title="Its source does not say">–</span>
      {/if}
    </span>
  {/each}
</span>

<style>
  .line {
    display: grid;
    flex: 1;
    align-items: center;
    column-gap: 10px;
    min-width: 0;
    color: var(--ink-soft);
  }
  .counted {
    text-decoration: underline dotted;
  }
  strong {
    color: var(--ink);
    font-weight: 550;
  }
</style>
