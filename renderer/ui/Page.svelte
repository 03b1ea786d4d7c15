<script lang="ts">
  import type { Snippet } from 'svelte';

  /** A screen that scrolls as one column. Its content can ask `@container` how wide it is. */
  interface Props {
    title: string;
    lead?: string;
    /** 2 where the screen has its main heading elsewhere. */
    level?: 1 | 2;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, lead, level = 1, actions, children }: Props = $props();
</script>

<div class="page">
  <div class="stack">
    <header class="row wrap">
      <div class="titles">
        <svelte:element this={`h${level}`} class="title">{title}</svelte:element>
        {#if lead}<p class="muted">{lead}</p>{/if}
      </div>
      {#if actions}<div class="row wrap">{@render actions()}</div>{/if}
    </header>
    {@render children()}
  </div>
</div>

<style>
  .page {
    position: relative;
    flex: 1;
    min-width: 0;
    min-height: 0;
    padding: 22px 28px 48px;
    overflow-y: auto;
    container-type: inline-size;
  }
  .stack {
    gap: 24px;
    max-width: 1240px;
    margin-inline: auto;
  }
  header {
    align-items: flex-start;
  }
  .titles {
    display: grid;
    flex: 1 1 260px;
    gap: 3px;
    overflow-wrap: anywhere;
  }
</style>
