<script lang="ts">
  import type { Snippet } from 'svelte';

  /** Sections side by side where there is room, and one under another where there is not. */
  const { children }: { children: Snippet } = $props();
</script>

<div>{@render children()}</div>

<style>
  div {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(290px, 100%), 1fr));
    gap: 22px 32px;
  }
</style>
