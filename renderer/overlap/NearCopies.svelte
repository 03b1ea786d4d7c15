<script lang="ts">
  import type { NearCopy } from '../../app/protocol/overlap.ts';
  import DocumentLine from '../reader/DocumentLine.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Difference from './Difference.svelte';

  const MOST_SHOWN = 50;

  const { id }: { id: number } = $props();
  const found = query(DOCUMENT_AREAS, async () => {
    const copies = await call('overlap.nearCopies', { id, filter: {} });
    const ids = copies.slice(0, MOST_SHOWN).map(({ document }) => document);
    return { copies, rows: await call('documents.rows', { ids }) };
  });
  let compared = $state<number>();

  function list(copies: NearCopy[]): void {
    view.openDocuments({ documents: [id, ...copies.map(({ document }) => document)] });
  }
</script>

{#if found.loading && !found.value}
  <p class="muted" role="status">Comparing all {project.words.documents}, which is done only once…</p>
{/if}
<Answer to={found}>
  {#snippet children({ copies, rows })}
    {#if copies.length === 0}
      <p class="muted">It has no near copy.</p>
    {:else}
      <p class="small">
        <button class="link" onclick={() => list(copies)}>
          Open the group of {project.count(copies.length + 1)} as a list
        </button>
      </p>
      <ol class="stack">
        {#each rows as row, at (row.id)}
          {const isCompared = $derived(compared === row.id)}
          <li>
            <button class="copy" onclick={() => view.read(row.id)}><DocumentLine {row} /></button>
            <p class="row small">
              <strong>{Math.floor(100 * copies[at].resemblance)}% alike</strong>
              <button
                class="link"
                aria-expanded={isCompared}
                onclick={() => (compared = isCompared ? undefined : row.id)}
              >
                {isCompared ? 'Hide' : 'Show'} the difference
              </button>
            </p>
            {#if isCompared}<Difference from={id} to={row.id} />{/if}
          </li>
        {/each}
      </ol>
    {/if}
  {/snippet}
</Answer>

<style>
  .copy {
    display: block;
    width: 100%;
    border-radius: var(--radius);
  }
  .copy:hover {
    background: var(--hover);
  }
</style>
