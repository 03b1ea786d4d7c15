<script lang="ts">
  import type { ComponentProps } from 'svelte';
  import MenuItems from './MenuItems.svelte';
  import Popover from './Popover.svelte';
  import type { MenuItem } from './types.ts';

  const { items, ...button }: { items: MenuItem[] } & Omit<ComponentProps<typeof Popover>, 'children'> =
    $props();
</script>

<Popover aria-haspopup="menu" {...button}>
  {#snippet children(close)}<MenuItems {items} {close} />{/snippet}
</Popover>
