<script lang="ts">
  import type { RemovedSpan, Span } from '../../app/protocol/documents.ts';
  import { toPieces } from './pieces.ts';

  const {
    text,
    matches,
    removed = [],
  }: { text: string; matches: Span[]; removed?: RemovedSpan[] } = $props();
</script>

{#snippet words(text: string, matched: boolean)}
  {#if matched}<mark>{text}</mark>{:else}{text}{/if}
{/snippet}

{#each toPieces(text, matches, removed) as piece, index (index)}
  {#if piece.removedAs === undefined}
    {@render words(piece.text, piece.matched)}
  {:else}
    <del title="Left out of the analysis: {piece.removedAs}">{@render words(piece.text, piece.matched)}</del>
  {/if}
{/each}

<style>
  del {
    background: var(--danger-soft);
    color: var(--muted);
    text-decoration-color: color-mix(in srgb, var(--danger) 45%, transparent);
  }
</style>
