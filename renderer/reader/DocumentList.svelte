<script lang="ts">
  import { Check } from 'lucide';
  import { untrack } from 'svelte';
  import type { Column } from '../patents/table.svelte.ts';
  import TableLine from '../patents/TableLine.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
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
  import { PagedIds } from './paged-ids.ts';
  import { NOTHING_FOLDED, type Unfold } from '../families/folded.ts';

  const FIRST_ROWS = 20;

  /** Any number of documents, in a flex column of known height. It opens them in the reader and selects them. */
  const {
    ids: given,
    unfold = NOTHING_FOLDED,
    columns,
  }: { ids: Int32Array | PagedIds; unfold?: Unfold; columns?: Column[] } = $props();

  const ids = $derived(given instanceof PagedIds ? given : new PagedIds(given));

  let list: VirtualList;
  // The first rows are asked for at once, ahead of whatever else the screen wants.
  let start = $state(0);
  let end = $state(FIRST_ROWS);
  const current = $derived(view.document === null ? -1 : ids.indexOf(view.document));
  // A new search brings new ids, and the rows wait for those.
  const rows = query([...DOCUMENT_AREAS, 'notes'], () =>
    call('documents.rows', {
      ids: Array.from({ length: end - start }, (_, offset) => ids.at(start + offset) ?? []).flat(),
      query: untrack(() => view.filter.query),
    }),
  );
  const pages = query([], () => Promise.all([ids.load(start), ids.load(Math.max(0, end - 1))]));
  query([], () => {
    const [listed, id] = [ids, view.document];
    return id === null ? null : untrack(() => listed.locate(id));
  });
  const rowsById = $derived(new Map(rows.value?.map((row) => [row.id, row])));

  export function showCurrent(): void {
    list.showCurrent();
  }

  export function selectAll(): void {
    void attempt(ids.withSlice(0, ids.length, (all) => selection.set(unfold(all))));
  }

  const isSelected = (index: number): boolean => selection.has(ids.at(index) ?? -1);

  async function pick(index: number, event: MouseEvent | KeyboardEvent): Promise<void> {
    const onTick = event.target instanceof Element && event.target.closest('.tick') !== null;
    const anchor = current < 0 ? index : current;
    if (ids.at(index) === undefined) await ids.load(index);
    const id = ids.at(index);
    if (id === undefined) return;
    view.replace({ document: id });
    if (event.shiftKey) {
      const [first, last] = [Math.min(anchor, index), Math.max(anchor, index)];
      await ids.withSlice(first, last + 1, (stretch) => selection.add(unfold(stretch)));
    } else if (event instanceof MouseEvent && (onTick || event.ctrlKey || event.metaKey)) {
      selection.toggle(id, unfold([id]));
    }
  }

  function press(event: KeyboardEvent): void {
    const id = ids.at(current);
    if (event.key === ' ' && id !== undefined) selection.toggle(id, unfold([id]));
    else if (shortcutKey(event) === 'a' && (event.ctrlKey || event.metaKey)) selectAll();
    else return;
    event.preventDefault();
  }
</script>

{#if rows.error ?? pages.error}<Callout tone="error">{rows.error ?? pages.error}</Callout>{/if}
<VirtualList
  bind:this={list}
  label={capitalise(project.words.documents)}
  count={ids.length}
  rowHeight={columns ? 38 : 76}
  {current}
  {isSelected}
  onpick={(index, event) => void attempt(pick(index, event))}
  onkeydown={press}
  onrange={(...range) => ([start, end] = range)}
>
  {#snippet row(index)}
    {const found = $derived(rowsById.get(ids.at(index) ?? -1))}
    <div class="document">
      <span class={['tick', { ticked: isSelected(index) }]}><Icon icon={Check} size={14} /></span>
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
