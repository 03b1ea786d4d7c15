<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import Button from '../ui/Button.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';

  /** Laying out megabytes of text at once would freeze the window. */
  const STEP = 100_000;

  const { text, matches, removed, struck }: ComponentProps<typeof Highlighted> = $props();
  let passage: HTMLElement;
  let length = $derived(Math.min(text.length, STEP));
  let visited = -1;

  function showNextMatch(): void {
    const marks = passage.querySelectorAll('mark');
    visited = (visited + 1) % marks.length;
    marks[visited].scrollIntoView({ block: 'center' });
  }
</script>

{#if matches.some(({ start }) => start < length)}
  <button class="next small" onclick={showNextMatch}>{plural(matches.length, 'match', 'matches')} ↓</button>
{/if}
<p dir="auto" bind:this={passage}>
  <Highlighted text={text.slice(0, length)} {matches} {removed} {struck} />
</p>
{#if length < text.length}
  <Button onclick={() => (length += STEP)}>
    Show more ({formatNumber(text.length - length)} characters left)
  </Button>
{/if}

<style>
  p {
    font: 15px/1.58 var(--serif);
    overflow-wrap: anywhere;
    tab-size: 4;
    white-space: pre-wrap;
  }
  .next {
    position: sticky;
    top: 8px;
    align-self: flex-end;
    margin-block: -6px -10px;
    padding: 1px 9px;
    border-radius: 10px;
    background: var(--highlight);
    font-weight: 500;
  }
</style>
