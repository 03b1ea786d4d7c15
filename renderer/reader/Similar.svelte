<script lang="ts">
  import type { DocumentRow } from '../../app/protocol/documents.ts';
  import type { SimilarDocument } from '../../app/protocol/suggestion.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import { formatPercent } from '../ui/format.ts';
  import DocumentLinks from './DocumentLinks.svelte';

  const { id }: { id: number } = $props();
  const similar = query(['corpus', 'words'], () => call('documents.similar', { id, unit: view.unit }));
</script>

<Answer to={similar}>
  {#snippet children(found: SimilarDocument[])}
    {const documents = $derived(found.map(({ document }) => document))}
    {#if found.length === 0}
      <p class="muted">
        No {project.words.document} outside its {project.words.group} shares a word with it.
      </p>
    {:else}
      <p class="small">
        <button class="link" onclick={() => view.openDocuments({ documents })}>
          Open {project.countInUnit(found.length)} as a list
        </button>
      </p>
      <DocumentLinks ids={documents}>
        {#snippet note(row: DocumentRow)}
          {const match = $derived(found.find(({ document }) => document === row.id))}
          {#if match}
            <span class="small truncate">
              <strong>{formatPercent(match.similarity)} alike:</strong>
              {match.words.join(', ')}
            </span>
          {/if}
        {/snippet}
      </DocumentLinks>
    {/if}
  {/snippet}
</Answer>

<style>
  span {
    display: block;
    color: var(--ink-soft);
  }
</style>
