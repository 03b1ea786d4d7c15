<script lang="ts">
  import { formatNumber } from '../ui/format.ts';
  import type { Atlas, Mask } from './atlas.ts';
  import type { Colouring } from './colouring.ts';
  import type { Listing } from './links.ts';

  interface Props {
    atlas: Atlas;
    colouring: Colouring;
    passing: Mask | undefined;
    onlist: (listing: Listing) => void;
  }

  const { atlas, colouring, passing, onlist }: Props = $props();
  const counts = $derived.by(() => {
    const tally = new Int32Array(colouring.classes.length);
    colouring.classOf.forEach((entry, row) => (tally[entry] += passing?.[row] ?? 1));
    return tally;
  });

  function list(entry: number): void {
    const documents = atlas.idsWhere((row) => colouring.classOf[row] === entry);
    onlist({ title: colouring.classes[entry].name, filter: { documents } });
  }
</script>

<ul class="row wrap small" aria-label="Legend">
  {#each colouring.classes as { name, colour }, entry (entry)}
    {#if counts[entry] > 0}
      <li>
        <button class="row" title={name} onclick={() => list(entry)}>
          <i style:background={colour}></i>
          <span class="truncate">{name}</span>
          <span class="number muted">({formatNumber(counts[entry])})</span>
        </button>
      </li>
    {/if}
  {/each}
</ul>

<style>
  ul {
    flex: none;
    gap: 0 2px;
    padding: 4px 8px;
    border-bottom: 1px solid var(--line);
  }
  button {
    gap: 6px;
    max-width: 260px;
    height: 24px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  i {
    flex: none;
    width: 10px;
    height: 10px;
    border-radius: 50%;
  }
</style>
