<script lang="ts">
  import { Check } from 'lucide';
  import { untrack } from 'svelte';
  import type { Column } from '../patents/table.svelte.ts';
  import TableLine from '../patents/TableLine.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import { capitalise } from '../ui/format.ts';
  import Icon from '../ui/Icon.svelte';
  import { shortcutKey } from '../ui/keyboard.ts';
  import VirtualList from '../ui/VirtualList.svelte';
  import DocumentLine from './DocumentLine.svelte';
  import { NOTHING_FOLDED, type Unfold } from '../families/folded.ts';

  const FIRST_ROWS = 20;

  /** Any number of documents, in a flex column of known height. It opens them in the reader and selects them. */
  const {
    ids,
    unfold = NOTHING_FOLDED,
    columns,
  }: { ids: Int32Array; unfold?: Unfold; columns?: Column[] } = $props();

  let list: VirtualList;
  // The first rows are asked for at once, ahead of whatever else the screen wants.
  let start = $state(0);
  let end = $state(FIRST_ROWS);
  const current = $derived(view.document === null ? -1 : ids.indexOf(view.document));
  // A new search brings new ids, and the rows wait for those.
  const rows = query([...DOCUMENT_AREAS, 'notes'], () =>
    call('documents.rows', { ids: ids.slice(start, end), query: untrack(() => view.filter.query) }),
  );
  const rowsById = $derived(new Map(rows.value?.map((row) => [row.id, row])));

  export function showCurrent(): void {
    list.showCurrent();
  }

  function pick(index: number, event: MouseEvent | KeyboardEvent): void {
    const onTick = event.target instanceof Element && event.target.closest('.tick') !== null;
    if (event.shiftKey) {
      const anchor = current < 0 ? index : current;
      selection.add(unfold(ids.subarray(Math.min(anchor, index), Math.max(anchor, index) + 1)));
    } else if (event instanceof MouseEvent && (onTick || event.ctrlKey || event.metaKey)) {
      selection.toggle(ids[index], unfold([ids[index]]));
    }
    view.replace({ document: ids[index] });
  }

  function press(event: KeyboardEvent): void {
    if (event.key === ' ' && current >= 0) selection.toggle(ids[current], unfold([ids[current]]));
    else if (shortcutKey(event) === 'a' && (event.ctrlKey || event.metaKey)) selection.set(unfold(ids));
    else return;
    event.preventDefault();
  }
</script>

{#if rows.error}<Callout tone="error">{rows.error}</Callout>{/if}
<VirtualList
  bind:this={list}
  label={capitalise(project.words.documents)}
  count={ids.length}
  rowHeight={columns ? 38 : 76}
  {current}
  isSelected={(index) => selection.has(ids[index])}
  onpick={pick}
  onkeydown={press}
  onrange={(...range) => ([start, end] = range)}
>
  {#snippet row(index)}
    {const found = $derived(rowsById.get(ids[index]))}
    <div class="document">
      <span class={['tick', { ticked: selection.has(ids[index]) }]}><Icon icon={Check} size={14} /></span>
      {#if found && columns}<TableLine row={found} {columns} />{:else if found}<DocumentLine
          row={found}
        />{:else}<span class="visually-hidden">Loading</span>{/if}
    </div>
  {/snippet}
</VirtualList>

<style>
  .document {
    display: flex;
    height: 100%;
    padding: 9px 14px 9px 0;
  }
  .tick {
    padding: 2px 10px 0 14px;
    color: transparent;
  }
  .tick :global(svg) {
    width: 15px;
    height: 15px;
    padding: 1px;
    border: 1px solid var(--line-strong);
    border-radius: 4px;
    background: var(--surface);
    stroke-width: 3.5;
  }
  .ticked :global(svg) {
    border-color: var(--accent);
    background: var(--accent);
    color: var(--on-accent);
  }
</style>
