<script lang="ts">
  import { onDestroy, untrack } from 'svelte';
  import { formatNumber } from '../ui/format.ts';
  import type { SceneIndex, Mask } from './scene-index.ts';
  import type { Colouring } from './colouring.ts';
  import type { Focus } from './focus.svelte.ts';
  import type { Listing } from './links.ts';

  interface Props {
    sceneIndex: SceneIndex;
    colouring: Colouring;
    passing: Mask | undefined;
    focus: Focus;
  }

  const { sceneIndex, colouring, passing, focus }: Props = $props();
  const counts = $derived.by(() => {
    const tally = new Int32Array(colouring.classes.length);
    colouring.classOf.forEach((entry, row) => (tally[entry] += passing?.[row] ?? 1));
    return tally;
  });

  let opened = $state.raw<Listing>();

  /** The list is of whatever is in the class, also after later labels and predictions. */
  function list(entry: number): void {
    const { name, filter } = colouring.classes[entry];
    const members = (): Int32Array => {
      const current = colouring.classes.findIndex((each) => each.name === name);
      return sceneIndex.idsWhere((row) => colouring.classOf[row] === current);
    };
    opened = {
      title: name,
      mappedOnly: true,
      get filter() {
        return filter ?? { documents: members() };
      },
    };
    focus.list(opened);
  }

  function closeList(): void {
    if (opened && focus.listing === opened) focus.closeList();
  }

  // A list goes with its entry, and with the legend.
  $effect(() => {
    if (!colouring.classes.some(({ name }) => name === opened?.title)) untrack(closeList);
  });
  onDestroy(closeList);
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
