<script lang="ts">
  import type { Growth, Slice, Years } from '../../app/protocol/landscape.ts';
  import { formatCount } from '../../app/wording/format.ts';
  import { formatChange, formatYears } from '../../app/wording/landscape.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import type { Open } from './open.ts';

  const { noun, by, growth, open }: { noun: string; by: 'topics' | 'owners'; growth: Growth; open: Open } =
    $props();
  const widest = $derived(
    Math.max(1, ...growth[by].map(({ earlier, recent }) => Math.abs(recent - earlier))),
  );
</script>

{#snippet number(count: number, years: Years, name: string, has: Slice['has'], isFirst = false)}
  {const caption = $derived(`${name}, first filed ${formatYears(years)}`)}
  <td class="number">
    <button
      class={count > 0 ? 'link' : 'muted'}
      aria-label="{caption}: {count}"
      disabled={count === 0}
      tabindex={isFirst ? 0 : -1}
      onclick={() => open({ has, years }, caption)}
    >
      {formatCount(count)}
    </button>
  </td>
{/snippet}

{#if growth[by].length > 0}
  <table {@attach arrowKeys}>
    <thead>
      <tr>
        <th scope="col">{noun}</th>
        <th scope="col" class="number">{formatYears(growth.earlier)}</th>
        <th scope="col" class="number">{formatYears(growth.recent)}</th>
        <th scope="col" class="number" colspan="2">Change</th>
      </tr>
    </thead>
    <tbody>
      {#each growth[by] as row (row.id)}
        {const gain = $derived(row.recent - row.earlier)}
        <tr>
          <th scope="row" class="truncate" title={row.name}>{row.name}</th>
          {@render number(row.earlier, growth.earlier, row.name, { [by]: row.id })}
          {@render number(row.recent, growth.recent, row.name, { [by]: row.id })}
          <td><span class={{ loss: gain < 0 }} style:width="{(50 * Math.abs(gain)) / widest}%"></span></td>
          <td class="number">{formatChange(row)}</td>
        </tr>
      {/each}
    </tbody>
    <tfoot>
      <tr>
        <th scope="row" class="muted">All, listed or not</th>
        {@render number(growth.all.earlier, growth.earlier, 'all', {}, true)}
        {@render number(growth.all.recent, growth.recent, 'all', {}, true)}
        <td class="number" colspan="2">{formatChange(growth.all)}</td>
      </tr>
    </tfoot>
  </table>
{/if}

<style>
  table {
    table-layout: fixed;
    font-size: var(--text-small);
  }
  th,
  td {
    padding: 4px 0;
  }
  thead .number {
    width: 76px;
  }
  thead .number[colspan] {
    width: 130px;
  }
  span {
    display: block;
    height: 7px;
    margin-left: 60%;
    border-radius: 2px;
    background: var(--bar);
  }
  .loss {
    background: var(--muted);
    translate: -100%;
  }
</style>
