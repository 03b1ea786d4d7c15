<script lang="ts">
  import type { RemovedSpan, Span } from '../../app/protocol/documents.ts';
  import { toPieces } from './pieces.ts';

  interface Props {
    text: string;
    matches: Span[];
    /** These are paler, so that the writer's own words stand out, or with `struck` are struck out. */
    removed?: RemovedSpan[];
    struck?: boolean;
  }

  const { text, matches, removed = [], struck = false }: Props = $props();
</script>

{#snippet words(text: string, matched: boolean)}
  {#if matched}<mark>{text}</mark>{:else}{text}{/if}
{/snippet}

{#each toPieces(text, matches, removed) as piece, index (index)}
  {#if piece.removedAs === undefined}
    {@render words(piece.text, piece.matched)}
  {:else if struck}
    <del title="Left out of the analysis: {piece.removedAs}">{@render words(piece.text, piece.matched)}</del>
  {:else}
    <span class="muted">{@render words(piece.text, piece.matched)}</span>
  {/if}
{/each}

<style>
  del {
    background: var(--danger-soft);
    color: var(--muted);
    text-decoration-color: color-mix(in srgb, var(--danger) 45%, transparent);
  }
</style>
