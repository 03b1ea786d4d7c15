<script lang="ts">
  import { formatNumber } from '../ui/format.ts';

  const FIRST = 6;

  const { links }: { links: { text: string; title?: string; open: () => void }[] } = $props();
  let shown = $derived(links.length > FIRST + 1 ? FIRST : links.length);
</script>

<span>
  {#each links.slice(0, shown) as { text, title, open }, index (index)}
    <span class="item"><button class="link" {title} onclick={open}>{text}</button></span>
  {/each}
  {#if shown < links.length}
    <button class="muted" onclick={() => (shown = links.length)}>
      and {formatNumber(links.length - shown)} more
    </button>
  {/if}
</span>

<style>
  span {
    display: flex;
    flex-wrap: wrap;
    column-gap: 6px;
  }
  .item:has(+ .item)::after {
    content: '·';
    color: var(--muted);
  }
</style>
