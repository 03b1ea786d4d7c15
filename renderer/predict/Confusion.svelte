<script lang="ts">
  import type { Confusion } from '../../app/protocol/prediction.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';

  const { confusion }: { confusion: Confusion } = $props();
  const { classes, documents } = $derived(confusion);
</script>

<div class="scroller">
  <table>
    <thead>
      <tr>
        <th><span class="visually-hidden">Known label</span></th>
        {#each classes as name (name)}<th scope="col"><span title={name}>{name}</span></th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each classes as known, row (known)}
        {const total = $derived(documents[row].flat().length)}
        <tr>
          <th scope="row" class="truncate" title={known}>{known}</th>
          {#each documents[row] as ids, column (column)}
            <td>
              {#if ids.length > 0}
                <button
                  class={{ wrong: row !== column }}
                  style:--share="{8 + (34 * ids.length) / total}%"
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
