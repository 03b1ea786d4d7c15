<script lang="ts">
  import type { Snippet } from 'svelte';

  /** `children` is the one control that the label names. */
  const { label, help, children }: { label: string; help?: string; children: Snippet } = $props();
</script>

<div>
  <label><span>{label}</span>{@render children()}</label>
  {#if help}<p class="muted small">{help}</p>{/if}
</div>

<style>
  div,
  label {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: 4px;
  }
  span {
    font-size: var(--text-small);
    font-weight: 550;
  }
</style>
