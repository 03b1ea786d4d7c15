<script lang="ts">
  import { Plus, X } from 'lucide';
  import { type ChartElement, type ClaimChart, MAX_COLUMNS } from '../../app/protocol/claims.ts';
  import { coverageOf } from '../../app/requests/claims/coverage.ts';
  import { describeCoverage, NOT_SEARCHED, NOTHING_CLOSE } from '../../app/wording/claims.ts';
  import { formatPercent } from '../../app/wording/format.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatDate } from '../ui/format.ts';
  import Menu from '../ui/Menu.svelte';
  import type { MenuItem } from '../ui/types.ts';
  import ChartCell from './ChartCell.svelte';
  import type { Charting } from './charting.svelte.ts';

  const OFFERED = { documents: 8, characters: 70 };

  const { charting, chart, locked }: { charting: Charting; chart: ClaimChart; locked: boolean } = $props();
  const { elements, columns } = $derived(chart);

  /** The best documents for this element alone that have no column. */
  function others({ matches }: ChartElement): MenuItem[] {
    return matches
      .filter(({ id }) => !columns.some((column) => column.id === id))
      .slice(0, OFFERED.documents)
      .map(({ id, score, passage }) => ({
        label: `${id}, ${formatPercent(score)}: ${passage.slice(0, OFFERED.characters)}${passage.length > OFFERED.characters ? '…' : ''}`,
        disabled: columns.length >= MAX_COLUMNS,
        run: () => charting.addColumn(id),
      }));
  }
</script>

<div class="frame">
  <table aria-label="Claim chart" style:--columns={columns.length}>
    <thead>
      <tr>
        <th scope="col">Element</th>
        {#each columns as column (column.id)}
          <th scope="col">
            <div class="row">
              <button class="link grow truncate" onclick={() => view.read(column.document)}>
                {column.id}
              </button>
              {#if columns.length > 1}
                <Button
                  small
                  kind="quiet"
                  icon={X}
                  label="Take {column.id} out of the chart"
                  disabled={locked}
                  onclick={() => charting.removeColumn(column.id)}
                />
              {/if}
            </div>
            <p class="truncate" title={column.title}>{column.title}</p>
            <p class="muted small">
              {column.date === null ? '' : `${formatDate(column.date)} · `}{describeCoverage(
                coverageOf(chart, [column]),
              )}
            </p>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each elements as element, at (at)}
        {const items = $derived(others(element))}
        <tr>
          <th scope="row">
            <p dir="auto"><b>{at + 1}.</b> {element.text}</p>
            {#if items.length > 0}<Menu
                small
                kind="quiet"
                icon={Plus}
                disabled={locked}
                {items}
                text="Other matches"
              />{/if}
          </th>
          {#each columns as { id, cells } (id)}
            {const cell = $derived(cells[at])}
            <td class={cell?.decision}>
              {#if cell}
                <ChartCell {cell} ondecide={(decision) => charting.decide(element.text, cell, decision)} />
              {:else}
                <span class="muted">{element.searched ? NOTHING_CLOSE : NOT_SEARCHED}</span>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .frame {
    flex: 0 1 auto;
    min-height: 160px;
    overflow: auto;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    scroll-padding: 80px 0 0 200px;
  }
  table {
    width: max(100%, 200px + var(--columns) * 240px);
    border-spacing: 0;
    border-collapse: separate;
    table-layout: fixed;
  }
  th,
  td {
    padding: 8px 10px;
    border: solid var(--line);
    border-width: 0 1px 1px 0;
    overflow-wrap: anywhere;
    text-align: start;
    vertical-align: top;
  }
  th {
    position: sticky;
    background: var(--sunken);
    color: var(--ink);
    font-size: var(--text);
    font-weight: 400;
    white-space: normal;
  }
  thead th {
    z-index: 2;
    top: 0;
  }
  th:first-child {
    z-index: 1;
    left: 0;
    width: 200px;
  }
  thead th:first-child {
    z-index: 3;
    font-weight: 600;
  }
  .link {
    font-weight: 600;
    text-align: start;
  }
  .accepted {
    background: var(--accent-soft);
  }
</style>
