<script lang="ts">
  import Icon from './Icon.svelte';
  import { arrowKeys, focusSoon } from './keyboard.ts';
  import type { MenuItem } from './types.ts';

  const { items, close }: { items: MenuItem[]; close: () => void } = $props();
</script>

<div role="menu" {@attach arrowKeys} {@attach focusSoon}>
  {#each items as item, index (index)}
    <button
      role="menuitem"
      class={['row', { danger: item.danger }]}
      disabled={item.disabled}
      onclick={() => {
        const { run } = item;
        close();
        run();
      }}
    >
      {#if item.icon}<Icon icon={item.icon} size={15} />{/if}
      <span class="truncate">{item.label}</span>
    </button>
  {/each}
</div>

<style>
  button {
    width: 100%;
    min-width: 180px;
    max-width: 360px;
    padding: 6px 10px;
    border-radius: var(--radius);
  }
  button:is(:hover, :focus-visible):enabled {
    outline: none;
    background: var(--accent-soft);
  }
  button:disabled {
    opacity: 0.45;
  }
  .danger {
    color: var(--danger);
  }
</style>
