<script lang="ts">
  import type { DocumentView, Span } from '../../app/protocol/documents.ts';
  import { plural } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';
  import { toPieces } from '../ui/pieces.ts';

  /** What the writer of a message added. A long one is folded, but not above a match of the search. */
  const { message }: { message: DocumentView } = $props();

  const FOLD = 1500;
  /** Laying out megabytes of text at once would freeze the window. */
  const STEP = 100_000;

  const own = $derived.by(() => {
    let text = '';
    const matches: Span[] = [];
    for (const piece of toPieces(message.text, message.matches.text, message.removed)) {
      if (piece.removedAs !== undefined) continue;
      const start = text.length;
      const words = piece.text.replace(/\s+/g, (gap) => (/\n.*\n/s.test(gap) ? '\n\n' : ' '));
      text += start === 0 || text.endsWith('\n') ? words.trimStart() : words;
      if (piece.matched) matches.push({ start, end: text.length });
    }
    return { text: text.trimEnd(), matches };
  });
  let steps = $state(0);
  const length = $derived.by(() => {
    const folded = Math.min(STEP, FOLD + (own.matches.at(-1)?.end ?? 0)) + steps * STEP;
    const wordEnd = own.text.slice(folded, folded + FOLD).search(/\s/);
    return own.text.length - folded < FOLD / 2 ? own.text.length : folded + Math.max(0, wordEnd);
  });
  const left = $derived(own.text.length - length);
</script>

<p dir="auto">
  {#if own.text === ''}
    <span class="muted">Adds no words of its own.</span>
  {:else}
    <Highlighted text={own.text.slice(0, length) + (left > 0 ? '…' : '')} matches={own.matches} />
  {/if}
</p>
{#if left > 0}
  <button class="link small" onclick={() => (steps += 1)}>Read on ({plural(left, 'character')} left)</button>
{/if}

<style>
  p {
    margin-top: 3px;
    font: 15px/1.5 var(--serif);
    overflow-wrap: anywhere;
    white-space: pre-line;
  }
</style>
