<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import Highlighted from '../ui/Highlighted.svelte';

  const { document }: { document: DocumentView } = $props();
</script>

{#each document.attachedTexts as { name, text, matches }, index (`${document.id} ${index}`)}
  <details open={matches.length > 0}>
    <summary>Attached text: {name}</summary>
    <p><Highlighted {text} {matches} /></p>
  </details>
{/each}

<style>
  details {
    margin-top: 14px;
    padding-top: 10px;
    border-top: 1px solid var(--line);
    overflow-wrap: anywhere;
  }
  summary {
    color: var(--muted);
    cursor: pointer;
  }
  p {
    margin-top: 8px;
    white-space: pre-wrap;
  }
</style>
