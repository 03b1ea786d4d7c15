<script lang="ts">
  import { untrack } from 'svelte';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Area } from '../../app/protocol/overview.ts';
  import { skipsContained } from '../../app/requests/filter.ts';
  import { allOf, fromClauses, toClauses } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatNumber } from '../ui/format.ts';
  import Switch from '../ui/Switch.svelte';

  /** `listed` is the whole filter of the list beside it. The count is taken again when one of `areas` changes. */
  const { listed, areas }: { listed: Filter; areas: readonly Area[] } = $props();
  const isOn = $derived(skipsContained(view.filter));
  const skipped = query(
    untrack(() => areas),
    () => (skipsContained(listed) ? call('overlap.skipped', { filter: listed }) : null),
  );

  function turn(on: boolean): void {
    const rest = fromClauses(toClauses(view.filter).filter(([{ leaf }]) => !leaf.skipContained));
    view.go({ filter: on ? allOf(rest, { skipContained: true }) : rest });
  }
</script>

<div class="row small" title="Leaves out each message that a later one in this list wholly contains">
  <Switch label="Skip contained messages" bind:checked={() => isOn, turn} />
  {#if isOn}
    <span class="muted" aria-live="polite">
      {skipped.error ??
        (skipped.value === undefined ? 'Comparing messages…' : `${formatNumber(skipped.value)} skipped`)}
    </span>
  {/if}
</div>
