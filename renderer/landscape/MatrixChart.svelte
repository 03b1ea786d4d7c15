<script lang="ts">
  import type { Group, Matrix, Slice } from '../../app/protocol/landscape.ts';
  import type { Unit } from '../../app/protocol/families.ts';
  import { countIn } from '../../app/wording/families.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { denseCounts } from '../../app/wording/landscape.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import type { Open } from './open.ts';

  /** A total has only a row, or only a column. */
  interface Props {
    corner: string;
    matrix: Matrix;
    unit: Unit;
    sliceOf: (row?: Group, column?: Group) => Slice;
    captionOf: (row?: Group, column?: Group) => string;
    open: Open;
  }

  const { corner, matrix, unit, sliceOf, captionOf, open }: Props = $props();
  const counts = $derived(denseCounts(matrix));
  const peak = $derived(Math.max(1, ...counts.flat()));
  let width = $state(Infinity);
  /** Names would break within words, so they are turned upright. */
  const narrow = $derived((width - 250) / (matrix.columns.length + 1) < 70);
</script>

{#snippet number(count: number, row?: Group, column?: Group)}
  {const name = $derived(`${captionOf(row, column)}: ${countIn(unit, count)}`)}
  <button
    aria-label={name}
    title={name}
    tabindex={row === matrix.rows[0] && !column ? 0 : -1}
    style:--heat="{row && column ? 6 + 64 * Math.sqrt(count / peak) : 0}%"
    onclick={() => open(sliceOf(row, column), captionOf(row, column))}
  >
    {formatCount(count)}
  </button>
{/snippet}

<div bind:clientWidth={width} {@attach arrowKeys}>
  <table class={{ narrow }} style:--columns={matrix.columns.length + 1}>
    <thead>
      <tr>
        <th scope="col">{corner}</th>
        <th scope="col">All</th>
        {#each matrix.columns as { id, name } (id)}<th scope="col" title={name}>
            <span>{name}</span>
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each matrix.rows as row, down (row.id)}
        <tr>
          <th scope="row" class="truncate" title={row.name}>{row.name}</th>
          <td class="total">{@render number(row.count, row)}</td>
          {#each matrix.columns as column, across (column.id)}
            <td>
              {#if counts[down][across] > 0}{@render number(counts[down][across], row, column)}{/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
    {#if matrix.columns.length > 0}
      <tfoot>
        <tr>
          <th scope="row" colspan="2" class="muted">All, listed or not</th>
          {#each matrix.columns as column (column.id)}
            <td class="total">{@render number(column.count, undefined, column)}</td>
          {/each}
        </tr>
      </tfoot>
    {/if}
  </table>
</div>

<style>
  div {
    overflow-x: auto;
  }
  table {
    min-width: calc(250px + var(--columns) * 40px);
    max-width: calc(250px + var(--columns) * 110px);
    table-layout: fixed;
    font-size: var(--text-small);
  }
  th,
  td {
    padding: 1px;
    border: 0;
  }
  thead th {
    padding-bottom: 5px;
    font-size: var(--text-tiny);
    line-height: 1.2;
    text-align: center;
    vertical-align: bottom;
    white-space: normal;
  }
  thead th:first-child {
    width: 250px;
    text-align: left;
  }
  thead span {
    display: -webkit-box;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 5;
    line-clamp: 5;
  }
  .narrow thead span {
    max-height: 130px;
    margin: 0 auto;
    text-align: left;
    writing-mode: vertical-rl;
    rotate: 180deg;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  tbody tr:hover {
    background: var(--hover);
  }
  button {
    display: block;
    width: 100%;
    height: 24px;
    border-radius: 3px;
    background: color-mix(in srgb, var(--bar) var(--heat), transparent);
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  button:hover {
    box-shadow: inset 0 0 0 1px var(--accent);
  }
  .total {
    color: var(--accent);
    font-weight: 600;
  }
</style>
