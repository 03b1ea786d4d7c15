<script lang="ts">
  import { Archive } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { BULK_MAIL } from '../../app/wording/own-names.ts';
  import { edit } from '../state/edits.ts';
  import Button from '../ui/Button.svelte';

  /** Asks nothing, since the reason is known and Undo is offered. */
  const {
    filter,
    disabled,
    small = false,
  }: { filter: Filter; disabled: boolean; small?: boolean } = $props();
</script>

<Button
  {small}
  {disabled}
  icon={Archive}
  onclick={() => edit('edit.setAside', { filter, reason: BULK_MAIL })}
>
  Set aside
</Button>
