<script lang="ts" generics="Value extends string">
  import type { Snippet } from 'svelte';
  import { formatNumber } from './format.ts';
  import { arrowKeys } from './keyboard.ts';

  interface Props {
    label: string;
    tabs: readonly { value: Value; label: string; count?: number }[];
    value: Value;
    /** What belongs to the chosen tab. */
    children: Snippet;
  }

  let { label, tabs, value = $bindable(), children }: Props = $props();
  const id = $props.id();
</script>

<div role="tablist" aria-label={label} {@attach arrowKeys}>
  {#each tabs as tab (tab.value)}
    <button
      type="button"
      role="tab"
      id="{id}-{tab.value}"
      aria-selected={tab.value === value}
      tabindex={tab.value === value ? 0 : -1}
      onclick={() => (value = tab.value)}
    >
      {tab.label}
      {#if tab.count !== undefined}<span class="muted small">{formatNumber(tab.count)}</span>{/if}
    </button>
  {/each}
</div>
<div role="tabpanel" class="stack" aria-labelledby="{id}-{value}">{@render children()}</div>

<style>
  [role='tablist'] {
    display: flex;
    flex: none;
    flex-wrap: wrap;
    column-gap: clamp(12px, 3.2cqi, 18px);
    border-bottom: 1px solid var(--line);
  }
  [role='tabpanel'] {
    flex: 1;
    gap: inherit;
  }
  button {
    margin-bottom: -1px;
    padding: 7px 0;
    border-bottom: 2px solid transparent;
    color: var(--muted);
    font-weight: 500;
  }
  button:hover {
    color: var(--ink);
  }
  [aria-selected='true'] {
    border-color: var(--accent);
    color: var(--ink);
  }
  span {
    margin-left: 2px;
    font-weight: 400;
  }
</style>
