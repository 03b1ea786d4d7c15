<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { arrowKeys } from '../ui/keyboard.ts';
  import DocumentLine from './DocumentLine.svelte';

  /** A few documents in the flow of a page. `note` adds a line under each, such as why it is there. */
  const { ids, note }: { ids: Int32Array | number[]; note?: Snippet<[DocumentRow]> } = $props();
  const rows = query(DOCUMENT_AREAS, () => call('documents.rows', { ids }));
</script>

<Answer to={rows}>
  {#snippet children(found)}
    <ol {@attach arrowKeys}>
      {#each found as row (row.id)}
        <li>
          <button aria-current={row.id === view.document} onclick={() => view.read(row.id)}>
            <DocumentLine {row} />
            {@render note?.(row)}
          </button>
        </li>
      {/each}
    </ol>
  {/snippet}
</Answer>

<style>
  ol {
    margin-inline: -8px;
  }
  button {
    display: block;
    width: 100%;
    padding: 7px 8px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--accent-soft);
  }
</style>
