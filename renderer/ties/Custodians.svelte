<script lang="ts">
  import type { Filter } from '../../app/protocol/filter.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Page from '../ui/Page.svelte';
  import Pager from '../ui/Pager.svelte';
  import { totalOf } from '../ui/periods.ts';
  import VolumeGrid from './VolumeGrid.svelte';

  const PAGE = 200;

  const { filter }: { filter: Filter } = $props();
  const volumes = query(DOCUMENT_AREAS, async () =>
    (await call('ties.custodians', { filter }))
      .map((volume) => ({
        ...volume,
        name: volume.custodian,
        filter: allOf(filter, { custodian: volume.custodian }),
      }))
      .sort((a, b) => totalOf(b.months) + b.undated - totalOf(a.months) - a.undated),
  );
  let chosenOffset = $state(0);
  const offset = $derived(chosenOffset < (volumes.value?.length ?? 0) ? chosenOffset : 0);
</script>

<Page
  title="Custodians over time"
  lead="Each mailbox is scaled to its own peak. Hatching marks a month with no message, though there are some before and after. Months are those of {project.timeZone}."
>
  <Answer to={volumes}>
    {#snippet children(rows)}
      {#if rows.length === 0}
        <p class="muted">None of these messages has a custodian.</p>
      {:else}
        <VolumeGrid label="Custodians" rows={rows.slice(offset, offset + PAGE)} rowHeight={22} showsGaps />
        <Pager bind:offset={() => offset, (next) => (chosenOffset = next)} limit={PAGE} total={rows.length} />
      {/if}
    {/snippet}
  </Answer>
</Page>
