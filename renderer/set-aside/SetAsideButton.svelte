<script lang="ts">
  import { Archive } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import Button from '../ui/Button.svelte';

  const { filter, small = false }: { filter: Filter; small?: boolean } = $props();
</script>

<Button {small} icon={Archive} onclick={() => (dialogs.setAside = filter)}>Set aside…</Button>
