<script lang="ts">
  import { ChevronDown, ChevronRight } from 'lucide';
  import type { Filter } from '../../app/protocol/filter.ts';
  import type { CitationDirection, CitationNode } from '../../app/protocol/landscape.ts';
  import { DIRECTION_TITLES } from '../../app/wording/landscape.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Button from '../ui/Button.svelte';
  import CitationBranch from './CitationBranch.svelte';

  const { node, direction, filter }: { node: CitationNode; direction: CitationDirection; filter: Filter } =
    $props();
  let expanded = $state(false);
  const below = query(['corpus'], () =>
    expanded ? call('citations.tree', { document: node.document, filter }) : null,
  );
</script>

<li>
  <div class="row">
    <button class="grow patent" onclick={() => view.read(node.document)}>
      <span class="truncate">{node.title || node.id}</span>
      <span class="muted small truncate">{[node.id, node.date].filter(Boolean).join(' · ')}</span>
    </button>
    {#if node.count > 0}
      <Button
        small
        kind="quiet"
        icon={expanded ? ChevronDown : ChevronRight}
        aria-expanded={expanded}
        onclick={() => (expanded = !expanded)}
      >
        {DIRECTION_TITLES[direction]}
        {node.count}
      </Button>
    {/if}
  </div>
  <Answer to={below}>
    {#snippet children(tree)}
      <ul>
        {#each tree[direction].nodes as child (child.document)}<CitationBranch
            node={child}
            {direction}
            {filter}
          />{/each}
      </ul>
    {/snippet}
  </Answer>
</li>

<style>
  .patent {
    display: grid;
    margin-left: -6px;
    padding: 3px 6px;
    border-radius: var(--radius);
  }
  .patent:hover {
    background: var(--hover);
  }
  ul {
    margin-left: 4px;
    padding-left: 14px;
    border-left: 1px solid var(--line-strong);
  }
</style>
