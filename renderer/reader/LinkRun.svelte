<script lang="ts">
  import { formatNumber } from '../ui/format.ts';

  const FIRST = 6;

  interface Link {
    text: string;
    title?: string;
    /** The search asks for it, so it is shown however long the run is. */
    matched?: boolean;
    open: () => void;
  }

  const { links }: { links: Link[] } = $props();
  let shown = $derived(
    links.length > FIRST + 1 ? links.filter(({ matched }, index) => index < FIRST || matched) : links,
  );
</script>

<span>
  {#each shown as { text, title, matched, open }, index (index)}
    <span class="item">
      <button class="link" {title} onclick={open}>
        {#if matched}<mark>{text}</mark>{:else}{text}{/if}
      </button>
    </span>
  {/each}
  {#if shown.length < links.length}
    <button class="muted" onclick={() => (shown = links)}>
      and {formatNumber(links.length - shown.length)} more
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
