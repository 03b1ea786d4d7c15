<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    hint?: string;
    actions?: Snippet;
    children: Snippet;
  }

  const { title, hint, actions, children }: Props = $props();
</script>

<section class="stack">
  <header class="row">
    <h2>{title}</h2>
    <span class="grow truncate muted small" title={hint}>{hint}</span>
    {@render actions?.()}
  </header>
  {@render children()}
</section>

<style>
  section {
    gap: 8px;
  }
  header {
    min-height: 32px;
    padding-bottom: 4px;
    border-bottom: 1px solid var(--line);
  }
  h2 {
    flex: none;
  }
</style>
