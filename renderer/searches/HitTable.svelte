<script lang="ts">
  import { SpellCheck } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { CountedTerm, HitCounts } from '../../app/protocol/searches.ts';
  import { expandableWords } from '../../app/query/rewrite.ts';
  import { nameOfTotal, noteOnTerm } from '../../app/wording/hit-report.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { capitalise, formatNumber } from '../ui/format.ts';
  import type { Counted } from './hit-list.svelte.ts';

  interface Props {
    counted: Counted;
    /** The counts may no longer be those of the documents that they would open. */
    disabled: boolean;
    onopen: (filter: Filter) => void;
    onexpand?: (term: CountedTerm) => void;
  }

  const { counted, disabled, onopen, onexpand }: Props = $props();
  const { report, filter } = $derived(counted);
  const columns = $derived<{ name: keyof HitCounts; title: string; help: string }[]>([
    { name: 'documents', title: capitalise(project.words.documents), help: 'Those that the term finds' },
    { name: 'unique', title: 'Unique', help: 'Those that no other term finds' },
    {
      name: 'withThreads',
      title: project.kind === 'patent' ? 'With families' : 'With threads',
      help: `With the rest of each ${project.words.group}, within what was searched`,
    },
  ]);

  async function open(column: keyof HitCounts, term?: CountedTerm): Promise<void> {
    if (!term) onopen(allOf(filter, { documents: report.totalDocuments[column] }));
    else if (column === 'withThreads') {
      const documents = await attempt(call('searches.withThreads', { query: term.query, filter }));
      if (documents) onopen(allOf(filter, { documents }));
    } else {
      const only = column === 'unique' ? { documents: term.uniqueDocuments } : {};
      onopen(allOf({ query: term.query }, filter, only));
    }
  }
</script>

{#snippet counts(values: HitCounts, term?: CountedTerm)}
  {#each columns as { name } (name)}
    <td class="number count">
      {#if values[name] === 0 || disabled}
        {formatNumber(values[name])}
      {:else}
        <button type="button" class="link" onclick={() => open(name, term)}>
          {formatNumber(values[name])}
        </button>
      {/if}
    </td>
  {/each}
{/snippet}

<table aria-label="Hits">
  <thead>
    <tr>
      <th scope="col" class="line">Line</th>
      <th scope="col">Term</th>
      {#each columns as { name, title, help } (name)}<th scope="col" class="count" title={help}>
          {title}
        </th>{/each}
      <td class="line"></td>
    </tr>
  </thead>
  <tbody>
    <tr class="total">
      <td></td>
      <th scope="row">{nameOfTotal(report)}</th>
      {@render counts(report.total)}
      <td></td>
    </tr>
    {#each report.terms as term (term.line)}
      <tr>
        <td class="muted number">{term.line}</td>
        <th scope="row">
          {term.query}
          {#if 'error' in term}
            <p class="small problem">{term.error}</p>
          {:else}
            <p class="small muted">{noteOnTerm(term) || term.reading}</p>
          {/if}
        </th>
        {#if 'error' in term}
          <td colspan="3" class="count problem">Not searched</td>
          <td></td>
        {:else}
          {@render counts(term, term)}
          <td>
            {#if onexpand && expandableWords(term.query).length > 0}
              <Button
                small
                kind="quiet"
                icon={SpellCheck}
                label="Spellings and expansions of line {term.line}"
                onclick={() => onexpand(term)}
              />
            {/if}
          </td>
        {/if}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  table {
    table-layout: fixed;
  }
  th {
    overflow-wrap: anywhere;
  }
  .line {
    width: 44px;
  }
  .count {
    width: 104px;
    text-align: right;
  }
  .total {
    font-weight: 600;
  }
  .problem {
    color: var(--danger);
  }
</style>
