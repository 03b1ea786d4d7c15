<script lang="ts">
  import { utcMonth } from 'd3-time';
  import type { Timeline } from '../../app/protocol/documents.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatMonth, formatNumber, plural } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import { type Period, recount, toPeriods, toTicks, totalOf, within } from '../ui/periods.ts';

  /** Several timelines on one axis. */
  interface Props {
    label: string;
    rows: (Timeline & { name: string; filter: Filter })[];
    rowHeight: number;
    /** Otherwise each row is scaled to its own peak. */
    sameScale?: boolean;
    /** Marks the empty months between a row's first and last. */
    showsGaps?: boolean;
  }

  const NARROWEST_BAR = 5;

  const { label, rows, rowHeight, sameScale = false, showsGaps = false }: Props = $props();
  let width = $state(0);

  const allMonths = $derived(
    Array.from(
      Map.groupBy(
        rows.flatMap(({ months }) => months),
        ({ value }) => value,
      ),
      ([value, counts]) => ({ value, count: totalOf(counts) }),
    ).sort((a, b) => a.value - b.value),
  );
  const axis = $derived(toPeriods(allMonths, Math.max(width, 200) / NARROWEST_BAR));
  const ticks = $derived(toTicks(axis, width));
  const drawn = $derived(
    rows.map((row) => {
      const periods = recount(axis, row.months);
      const gaps = showsGaps ? emptyMonths(row.months) : [];
      const peak = Math.max(1, ...periods.map(({ count }) => count));
      return { ...row, periods, gaps, peak, total: totalOf(row.months) + row.undated };
    }),
  );
  const highest = $derived(Math.max(...drawn.map(({ peak }) => peak)));
  const undrawn = $derived(drawn.reduce((sum, row) => sum + row.total - totalOf(row.periods), 0));

  /** Months, even where a long axis has a bar for each quarter or year. */
  function emptyMonths(months: Timeline['months']): number[] {
    const filled = months
      .map(({ value }) => value)
      .filter((month) => month >= axis[0].since && month < axis[axis.length - 1].until);
    return filled
      .slice(1)
      .flatMap((month, at) => utcMonth.range(new Date(filled[at] + 1), new Date(month)).map(Number));
  }

  const describe = ({ label, count }: Period): string => `${label}: ${plural(count, 'message')}`;
</script>

<table aria-label={label} {@attach arrowKeys}>
  <thead>
    <tr>
      <td></td>
      <th class="number">Messages</th>
      {#if showsGaps}<th class="number">Empty months</th>{/if}
      <th class="time">
        <span class="visually-hidden">Over time</span>
        <div class="axis" aria-hidden="true" bind:clientWidth={width}>
          {#each ticks as [at, text] (at)}<span style:left="{(100 * at) / axis.length}%">{text}</span>{/each}
        </div>
      </th>
    </tr>
  </thead>
  <tbody>
    {#each drawn as { name, filter, periods, gaps, peak, total }, at (at)}
      <tr>
        <th scope="row">
          <button class="link truncate" title={name} onclick={() => view.openDocuments(filter)}>
            {name}
          </button>
        </th>
        <td class="number">{formatNumber(total)}</td>
        {#if showsGaps}
          <td class="number" title={gaps.map((month) => formatMonth(month)).join(', ')}>
            {gaps.length || ''}
          </td>
        {/if}
        <td class="time">
          <div
            class="bars"
            role="img"
            aria-label={periods
              .filter(({ count }) => count > 0)
              .map(describe)
              .join('; ') || 'None'}
            style:height="{rowHeight}px"
          >
            {#each periods as period (period.since)}
              <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_static_element_interactions (the row's name opens them all) -->
              <span
                class={{
                  gap: gaps.some((month) => month >= period.since && month < period.until),
                  filled: period.count > 0,
                }}
                style:--share="{(100 * period.count) / (sameScale ? highest : peak)}%"
                title={describe(period)}
                onclick={() => {
                  if (period.count > 0) view.openDocuments(within(filter, period));
                }}
              ></span>
            {/each}
          </div>
        </td>
      </tr>
    {/each}
  </tbody>
</table>
{#if undrawn > 0}
  <p class="muted small">Not drawn: {formatNumber(undrawn)} with no date, or one far from the rest.</p>
{/if}

<style>
  th,
  td {
    height: auto;
    padding: 2px 10px 2px 0;
    white-space: nowrap;
  }
  thead :is(th, td) {
    position: sticky;
    top: 0;
    background: var(--surface);
  }
  button {
    display: block;
    max-width: 17vw;
  }
  .time {
    width: 100%;
    padding-right: 0;
  }
  .axis {
    position: relative;
    height: 18px;
  }
  .axis span {
    position: absolute;
    padding-left: 3px;
    border-left: 1px solid var(--line-strong);
  }
  .bars {
    display: flex;
  }
  .bars span {
    flex: 1;
    border-right: 1px solid transparent;
    background:
      linear-gradient(to top, var(--bar) var(--top, 0px), transparent var(--top, 0px)) padding-box,
      var(--hatching, none);
  }
  .filled {
    --top: max(2px, var(--share));
    cursor: pointer;
  }
  .filled:hover {
    background-color: var(--hover);
  }
  .gap {
    --hatching: repeating-linear-gradient(135deg, var(--highlight) 0 2px, transparent 2px 5px);
  }
</style>
