<script lang="ts">
  import type { DifferencePart } from '../../app/protocol/overlap.ts';
  import { describeDifference } from '../../app/wording/difference.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';

  const ELEMENTS = { same: 'span', removed: 'del', added: 'ins' };

  const { from, to }: { from: number; to: number } = $props();
  const found = query(['corpus'], () => call('overlap.difference', { from, to }));
</script>

{#snippet marked(parts: DifferencePart[])}
  {#each parts as { change, text }, at (at)}
    {const words = $derived(text.trimEnd())}
    <svelte:element this={ELEMENTS[change]} class={change}>{words}</svelte:element>{at < parts.length - 1
      ? text.slice(words.length)
      : ''}
  {/each}
{/snippet}

<section class="stack" aria-label="Difference">
  <Answer to={found}>
    {#snippet children(difference)}
      <p class="small">
        {describeDifference(difference).join(' ')}
        <span class="removed">Only in the open one</span>
        <span class="added">Only in the copy</span>
      </p>
      <p><strong>{@render marked(difference.title)}</strong></p>
      <p class="text">{@render marked(difference.text)}</p>
    {/snippet}
  </Answer>
</section>

<style>
  section {
    gap: 8px;
    margin-top: 8px;
    padding: 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
    overflow-wrap: anywhere;
  }
  .text {
    white-space: pre-wrap;
  }
  .removed {
    background: var(--danger-soft);
    color: var(--danger);
    text-decoration: line-through;
  }
  .added {
    background: var(--accent-soft);
    color: var(--accent);
    text-decoration: underline;
  }
</style>
