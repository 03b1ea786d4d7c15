<script lang="ts">
  import { ChevronDown, X } from 'lucide';
  import Icon from '../ui/Icon.svelte';
  import MenuItems from '../ui/MenuItems.svelte';
  import Popover from '../ui/Popover.svelte';
  import type { MenuItem } from '../ui/types.ts';
  import { type Chip, spell } from './chips.ts';

  const { chip, items, onremove }: { chip: Chip; items: MenuItem[]; onremove: () => void } = $props();
</script>

<span class={['chip row', { negated: chip.negated }]}>
  {#if chip.negated}<strong>not</strong>{/if}
  <span class="muted name">{chip.name}</span>
  <span class="truncate" title={chip.text}>{chip.text}</span>
  <span class="row controls">
    {#if items.length > 0}
      <Popover
        small
        kind="quiet"
        icon={ChevronDown}
        aria-haspopup="menu"
        label="Change filter {spell(chip)}"
        title="Turn into “not”, or join by “or”"
      >
        {#snippet children(close)}<MenuItems {items} {close} />{/snippet}
      </Popover>
    {/if}
    <!-- The second click of a double click would meet the next chip. -->
    <button
      class="remove"
      aria-label="Remove filter {spell(chip)}"
      onclick={({ detail }) => {
        if (detail < 2) onremove();
      }}
    >
      <Icon icon={X} size={13} />
    </button>
  </span>
</span>

<style>
  .chip {
    gap: 5px;
    max-width: 360px;
    padding-left: 8px;
    border: 1px solid var(--line-strong);
    border-radius: var(--radius);
    background: var(--raised);
    font-weight: 500;
  }
  .negated {
    border-color: var(--danger);
  }
  strong {
    color: var(--danger);
  }
  .name,
  .controls {
    flex: none;
    gap: 0;
  }
  .controls > :global(button[popovertarget]) {
    width: 22px;
    height: 23px;
  }
  .remove {
    display: flex;
    padding: 5px;
    border-radius: 0 5px 5px 0;
    color: var(--muted);
  }
  .remove:hover {
    background: var(--hover);
  }
</style>
