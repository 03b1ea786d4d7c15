<script lang="ts">
  import { X } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { Tie, TiesBy } from '../../app/protocol/ties.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Segments from '../ui/Segments.svelte';
  import VirtualList from '../ui/VirtualList.svelte';
  import { tieChoices } from './choices.svelte.ts';

  const KINDS: { value: TiesBy; label: string }[] = [
    { value: 'person', label: 'By person' },
    { value: 'domain', label: 'By domain' },
  ];

  const { filter }: { filter: Filter } = $props();
  const choices = tieChoices();
  let name = $state('');
  let range = $state.raw({ start: 0, end: 0 });
  let list: VirtualList;

  const search = $derived({ filter, by: choices.by, of: choices.end?.key, name });
  const found = query(DOCUMENT_AREAS, async () => {
    const offset = range.start;
    return {
      offset,
      ...(await call('ties.list', { ...search, offset, limit: Math.max(1, range.end - offset) })),
    };
  });
  const { offset, total, ties } = $derived(found.value ?? { offset: 0, total: 0, ties: [] });
  const tieAt = (index: number): Tie | undefined => (index < offset ? undefined : ties.at(index - offset));
  const position = $derived(
    ties.findIndex(({ from, to }) => from.key === choices.tie?.from.key && to.key === choices.tie.to.key),
  );

  $effect(() => {
    if (Object.keys(search).length > 0) list.showCurrent();
  });

  function changeKind(by: TiesBy): void {
    Object.assign(choices, { by, end: undefined, tie: undefined });
  }

  async function pick(index: number): Promise<void> {
    choices.tie = tieAt(index) ?? (await call('ties.list', { ...search, offset: index, limit: 1 })).ties[0];
  }
</script>

<div class="ties">
  <header class="stack">
    <div class="row wrap small">
      <Segments label="Ties" options={KINDS} bind:value={() => choices.by, changeKind} />
      <span class="grow muted number">{found.value ? plural(total, 'tie') : ''}</span>
    </div>
    <input aria-label="Find ties by name" placeholder="Find by one name, or two" bind:value={name} />
    {#if choices.end}
      <Button small icon={X} onclick={() => (choices.end = undefined)}>
        <span class="truncate">Only those of {choices.end.name}</span>
      </Button>
    {/if}
  </header>
  <VirtualList
    bind:this={list}
    label="Ties"
    count={total}
    rowHeight={52}
    current={position < 0 ? -1 : offset + position}
    onpick={pick}
    onrange={(start, end) => (range = { start, end })}
  >
    {#snippet row(index)}
      {const tie = $derived(tieAt(index))}
      {#if tie}
        <div class="tie">
          <strong class="truncate">{tie.from.name}</strong>
          <span class="number small">{formatNumber(tie.messages)}</span>
          <span class="truncate"><span class="muted">to</span> {tie.to.name}</span>
          <span class="number small muted">{formatNumber(tie.back)} back</span>
        </div>
      {:else}
        <span class="visually-hidden">Loading</span>
      {/if}
    {/snippet}
  </VirtualList>
</div>

<style>
  .ties {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(250px, 23vw, 380px);
    border-right: 1px solid var(--line);
  }
  header {
    gap: 8px;
    padding: 12px 14px 10px;
    border-bottom: 1px solid var(--line);
  }
  .tie {
    display: grid;
    grid-template: 19px 18px / minmax(0, 1fr) auto;
    align-items: center;
    column-gap: 10px;
    padding: 7px 14px;
  }
  strong {
    font-weight: 550;
  }
</style>
