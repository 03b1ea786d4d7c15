<script lang="ts">
  import { Undo2 } from 'lucide';
  import Button from '../ui/Button.svelte';
  import type { DraftSearch } from './draft-search.svelte.ts';

  const { draftSearch }: { draftSearch: DraftSearch } = $props();
  const { relevant, irrelevant } = $derived(draftSearch.marks);
</script>

{#if relevant.length + irrelevant.length > 0}
  <div class="row wrap small" role="group" aria-label="Marks">
    <span class="muted">
      Ranked with your marks: {relevant.length} relevant, {irrelevant.length} not relevant.
    </span>
    {#each irrelevant as id (id)}
      <Button
        small
        kind="quiet"
        icon={Undo2}
        label="Bring back {id}"
        onclick={() => draftSearch.mark(id, null)}
      >
        {id}
      </Button>
    {/each}
    <Button small onclick={() => draftSearch.clearMarks()}>Clear marks</Button>
  </div>
{/if}
