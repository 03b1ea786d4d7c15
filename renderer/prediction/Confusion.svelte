<script lang="ts">
  import type { Confusion } from '../../app/protocol/prediction.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';

  const { confusion }: { confusion: Confusion } = $props();
  const { classes, documents } = $derived(confusion);

  const MOST_LABELS = 20;

  const totals = $derived(documents.map((row) => row.flat().length));
  /** The commonest labels, in their own order. */
  const shown = $derived(
    [...classes.keys()]
      .sort((left, right) => totals[right] - totals[left])
      .slice(0, MOST_LABELS)
      .sort((left, right) => left - right),
  );

  const breakable = (label: string): string => label.replaceAll(/[_/]/g, '$&\u200b');
</script>

{#if shown.length < classes.length}
  <p class="muted small">The {shown.length} commonest of {classes.length} labels.</p>
{/if}
<div class="scroller">
  <table>
    <thead>
      <tr>
        <th><span class="visually-hidden">Known label</span></th>
        {#each shown as column (column)}<th scope="col">
            <span title={classes[column]}>{breakable(classes[column])}</span>
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each shown as row (row)}
        {const known = $derived(classes[row])}
        <tr>
          <th scope="row" class="truncate" title={known}>{known}</th>
          {#each shown as column (column)}
            {const ids = $derived(documents[row][column])}
            <td>
              {#if ids.length > 0}
                <button
                  class={{ wrong: row !== column }}
                  style:--share="{8 + (34 * ids.length) / totals[row]}%"
                  aria-label="{project.count(ids.length)} labelled {known} and predicted {classes[column]}"
                  onclick={() => view.openDocuments({ documents: ids })}
                >
                  {ids.length}
                </button>
              {/if}
            </td>
          {/each}
        </tr>
      {/each}
    </tbody>
  </table>
</div>

<style>
  .scroller {
    overflow-x: auto;
  }
  table {
    width: auto;
  }
  th,
  td,
  td:last-child {
    padding: 2px;
    border: 0;
  }
  thead th {
    vertical-align: bottom;
    white-space: normal;
    text-align: center;
  }
  thead span {
    display: -webkit-box;
    width: 92px;
    overflow: hidden;
    overflow-wrap: anywhere;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  tbody th {
    max-width: 220px;
    padding-right: 14px;
  }
  td {
    height: 34px;
  }
  button {
    width: 100%;
    height: 30px;
    border-radius: 4px;
    background: color-mix(in srgb, var(--tint, var(--accent)) var(--share), transparent);
    font-variant-numeric: tabular-nums;
    text-align: center;
  }
  button:hover {
    outline: 1px solid var(--ink-soft);
  }
  .wrong {
    --tint: var(--warning);
  }
</style>
