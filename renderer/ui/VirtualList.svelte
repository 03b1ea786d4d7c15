<script lang="ts">
  import { type Snippet, untrack } from 'svelte';
  import { indexAfterKey } from './keyboard.ts';

  interface Props {
    label: string;
    count: number;
    rowHeight: number;
    /** The row that the keyboard is on, which is kept in sight; -1 for none. */
    current: number;
    isSelected?: (index: number) => boolean;
    /** By a click or by the arrow keys. */
    onpick: (index: number, event: MouseEvent | KeyboardEvent) => void;
    onkeydown?: (event: KeyboardEvent) => void;
    /** Says which rows are near enough to be worth fetching; `end` is not included. */
    onrange: (start: number, end: number) => void;
    row: Snippet<[number]>;
  }

  const { label, count, rowHeight, current, isSelected, onpick, onkeydown, onrange, row }: Props = $props();
  const id = $props.id();

  /** Chromium cannot lay out a much taller element, so a longer list scrolls faster than its scroll bar. */
  const TALLEST = 8_000_000;
  const BLOCK = 20;
  /** The keyboard keeps this many rows in sight below its own. A row that is clicked stays under the pointer. */
  const ROWS_AHEAD = 1;
  let clicked: number | undefined;

  let scroller: HTMLElement;
  let height = $state(0);
  let scrollTop = $state(0);

  const fullHeight = $derived(count * rowHeight);
  const speed = $derived(fullHeight > TALLEST ? (fullHeight - height) / (TALLEST - height) : 1);
  const top = $derived(Math.min(scrollTop * speed, Math.max(0, fullHeight - height)));
  const start = $derived(Math.max(0, Math.floor(top / rowHeight / BLOCK - 0.5) * BLOCK));
  const end = $derived(Math.min(count, Math.ceil((top + height) / rowHeight / BLOCK + 0.5) * BLOCK));
  const indices = $derived(Array.from({ length: end - start }, (_, offset) => start + offset));

  $effect(() => onrange(start, end));
  $effect(() => {
    const index = current;
    if (index >= 0 && height > 0) untrack(() => reveal(index));
  });

  /** For when the rows have become others. With no current row, it shows the first. */
  export function showCurrent(): void {
    untrack(() => reveal(Math.max(0, current)));
  }

  function reveal(index: number): void {
    const ahead = index === clicked ? 0 : ROWS_AHEAD;
    const wanted = Math.min(index * rowHeight, Math.max(top, (index + 1 + ahead) * rowHeight - height));
    if (wanted === top) return;
    scroller.scrollTop = wanted / speed;
    // The scroll event comes a frame later, and another row may be revealed before it.
    scrollTop = scroller.scrollTop;
  }

  function press(event: KeyboardEvent): void {
    const next = indexAfterKey(event.key, current, count, Math.floor(height / rowHeight));
    if (next === undefined || event.altKey) {
      onkeydown?.(event);
      return;
    }
    event.preventDefault();
    onpick(next, event);
  }
</script>

<div
  class="list"
  role="listbox"
  tabindex="0"
  aria-label={label}
  aria-multiselectable={isSelected !== undefined}
  aria-activedescendant={current >= start && current < end ? `${id}-${current}` : undefined}
  bind:this={scroller}
  bind:clientHeight={height}
  onscroll={({ currentTarget }) => (scrollTop = currentTarget.scrollTop)}
  onkeydown={press}
>
  <div class="rows" style:height="{Math.min(fullHeight, TALLEST)}px">
    {#each indices as index (index)}
      <!-- svelte-ignore a11y_click_events_have_key_events, a11y_interactive_supports_focus (the list takes the keys) -->
      <div
        id="{id}-{index}"
        role="option"
        class={{ current: index === current }}
        aria-selected={isSelected?.(index) ?? index === current}
        aria-posinset={index + 1}
        aria-setsize={count}
        style:height="{rowHeight}px"
        style:top="{index * rowHeight - top + top / speed}px"
        onclick={(event) => onpick((clicked = index), event)}
      >
        {@render row(index)}
      </div>
    {/each}
  </div>
</div>

<style>
  .list {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
    outline-offset: -2px;
  }
  .rows {
    position: relative;
    overflow: clip;
  }
  [role='option'] {
    position: absolute;
    inset-inline: 0;
    border-bottom: 1px solid var(--line);
    cursor: pointer;
    user-select: none;
  }
  [role='option']:hover {
    background: var(--sunken);
  }
  [role='option'].current {
    background: var(--accent-soft);
    box-shadow: inset 2px 0 var(--accent);
  }
  .list:focus-visible:has(.current) {
    outline: none;
  }
  .list:focus-visible .current {
    box-shadow: inset 0 0 0 2px var(--accent);
  }
</style>
