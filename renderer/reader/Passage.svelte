<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import { markable, marks, type ShownText } from '../findings/marks.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Highlighted from '../ui/Highlighted.svelte';

  /** Laying out megabytes of text at once would freeze the window. */
  const STEP = 100_000;

  type Props = ComponentProps<typeof Highlighted> & Omit<ShownText, 'offset'>;

  const { text, matches, removed, struck, document, part }: Props = $props();
  let passage: HTMLElement;
  let length = $derived(Math.min(text.length, STEP));
  let visited = -1;

  $effect(() => {
    const start = marks.soughtIn(document, part);
    if (start !== undefined && start >= length) length = Math.min(text.length, start + STEP);
  });

  function showNextMatch(): void {
    const found = passage.querySelectorAll('mark');
    visited = (visited + 1) % found.length;
    found[visited].scrollIntoView({ block: 'center' });
  }
</script>

{#if matches.some(({ start }) => start < length)}
  <button class="next small" onclick={showNextMatch}>{plural(matches.length, 'match', 'matches')} ↓</button>
{/if}
<p dir="auto" bind:this={passage} {@attach markable({ document, part, offset: 0 })}>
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
