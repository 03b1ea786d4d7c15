<script lang="ts" module>
  import { SvelteMap, SvelteSet } from 'svelte/reactivity';

  // Choosing a topic takes the tree off the screen. It comes back as it was left.
  const opened = new SvelteSet<string>();
  const lastFocused = new SvelteMap<string, number>();
</script>

<script lang="ts">
  import { ChevronDown, ChevronRight, StickyNote } from 'lucide';
  import type { Topic } from '../../app/protocol/topics.ts';
  import { project } from '../state/project.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Icon from '../ui/Icon.svelte';
  import { indexAfterKey } from '../ui/keyboard.ts';
  import { type TreeRow, visibleRows } from './tree.ts';
  import NewMark from '../placing/NewMark.svelte';

  interface Props {
    label: string;
    topics: Topic[];
    /** Only what is below this node. Null starts with the clusters. */
    root: number | null;
    onchoose: (topic: Topic) => void;
    /** Under the pointer or the keyboard's focus. */
    onpreview?: (topic: Topic | undefined) => void;
  }

  const { label, topics, root, onchoose, onpreview }: Props = $props();

  const INDENT = 18;
  /** Sets topics in from their cluster's name, which follows a badge. */
  const BADGE = 28;

  const keyOf = (id: number | null): string => `${shell.project ?? ''} ${project.run?.id ?? ''} ${id ?? ''}`;
  const rows = $derived(visibleRows(topics, root, (id) => opened.has(keyOf(id)), project.bulk));
  const current = $derived(
    Math.max(
      0,
      rows.findIndex(({ topic }) => topic.id === lastFocused.get(keyOf(root))),
    ),
  );
  let tree = $state<HTMLElement>();

  function toggle({ topic }: TreeRow): void {
    if (!opened.delete(keyOf(topic.id))) opened.add(keyOf(topic.id));
  }

  function focusRow(index: number | undefined): void {
    if (index !== undefined) tree?.querySelectorAll('li')[index]?.focus();
  }

  function press(event: KeyboardEvent, row: TreeRow, index: number): void {
    const { key } = event;
    const next = indexAfterKey(key, index, rows.length);
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === 'Enter' || key === ' ') onchoose(row.topic);
    else if (key === 'ArrowRight' && !row.expanded) {
      if (row.expanded === false) toggle(row);
    } else if (key === 'ArrowLeft') {
      if (row.expanded) toggle(row);
      else focusRow(rows.findIndex(({ topic }) => topic.id === row.topic.parent));
    } else if (next === undefined) return;
    else focusRow(next);
    event.preventDefault();
  }

  function click({ target }: MouseEvent, row: TreeRow): void {
    if (row.expanded !== undefined && target instanceof Element && target.closest('.toggle')) toggle(row);
    else onchoose(row.topic);
  }
</script>

{#if rows.length > 0}
  <ul role="tree" aria-label={label} bind:this={tree}>
    {#each rows as row, index (row.topic.id)}
      {const { topic, expanded } = $derived(row)}
      <li
        role="treeitem"
        class="row"
        title={[topic.name, topic.note].filter(Boolean).join('\n\n')}
        tabindex={index === current ? 0 : -1}
        aria-level={row.level}
        aria-posinset={row.position}
        aria-setsize={row.siblings}
        aria-expanded={expanded}
        aria-selected={index === current}
        style:padding-left="{(row.level - 1) * INDENT + (root === null && row.level > 1 ? BADGE : 0)}px"
        onclick={(event) => click(event, row)}
        onkeydown={(event) => press(event, row, index)}
        onpointerenter={() => onpreview?.(topic)}
        onpointerleave={() => onpreview?.(undefined)}
        onfocus={() => {
          lastFocused.set(keyOf(root), topic.id);
          onpreview?.(topic);
        }}
        onblur={() => onpreview?.(undefined)}
      >
        <span class="toggle" title={expanded === false ? 'Show its topics' : undefined}>
          {#if expanded !== undefined}<Icon icon={expanded ? ChevronDown : ChevronRight} size={14} />{/if}
        </span>
        {#if topic.parent === null}<ClusterBadge cluster={topic.id} />{/if}
        <span class="grow truncate">{topic.name}</span>
        {#if topic.note}<span class="row muted" role="img" aria-label="Has a note">
            <Icon icon={StickyNote} size={12} />
          </span>{/if}
        <NewMark count={topic.new} />
        <span class="number muted small">{formatNumber(topic.count)}</span>
      </li>
    {/each}
  </ul>
{/if}

<style>
  ul {
    margin: -4px -6px 0;
  }
  li {
    height: 28px;
    padding-right: 6px;
    border-radius: var(--radius);
    outline-offset: -2px;
    cursor: pointer;
    user-select: none;
  }
  li:hover {
    background: var(--hover);
  }
  .toggle {
    display: grid;
    flex: none;
    place-items: center;
    width: 24px;
    height: 100%;
    margin-right: -6px;
    color: var(--muted);
  }
  .toggle:hover {
    color: var(--accent);
  }
</style>
