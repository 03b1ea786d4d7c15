<script lang="ts">
  import { ArrowUpRight, List, ScanSearch, X } from 'lucide';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import { furtherKeywords } from '../clusters/further-keywords.ts';
  import DocumentList from '../reader/DocumentList.svelte';
  import { allOf } from '../search/conditions.ts';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { plural } from '../ui/format.ts';
  import type { Focus } from './focus.svelte.ts';
  import type { Listing } from './links.ts';

  /** The documents behind whatever was chosen on the map. */
  const { focus, listing }: { focus: Focus; listing: Listing } = $props();

  const person = $derived(focus.listsNode ? focus.person : undefined);
  const cluster = $derived(focus.listsNode && !person ? project.cluster(view.cluster) : undefined);
  const isReading = $derived(view.document !== null);
</script>

<header class="stack">
  <div class="title">
    {#if cluster}<ClusterBadge cluster={cluster.id} />{/if}
    <div class="grow">
      <h2 aria-live="polite">{listing.title}</h2>
      <p class="muted small">
        {focus.listed ? project.count(focus.listed.length) : '…'}
        {#if person}· in {plural(person.memberships.length, 'cluster')}{/if}
        {#if view.filtered}within the filter{/if}
      </p>
    </div>
    <Button small kind="quiet" icon={X} label="Close the list" onclick={focus.closeList} />
  </div>
  {#if !isReading}
    {#if cluster}
      <p class="small">
        {furtherKeywords(cluster).slice(0, 10).join(', ')}
      </p>
    {/if}
    <div class="row wrap">
      <Button small icon={ScanSearch} onclick={focus.zoom}>Zoom to</Button>
      <Button small icon={List} onclick={() => view.openDocuments(allOf(view.filter, listing.filter))}>
        Full list
      </Button>
      {#if person}
        <Button small icon={ArrowUpRight} onclick={() => view.openPerson(person.id)}>Details</Button>
      {:else if cluster}
        <Button small icon={ArrowUpRight} onclick={() => view.openCluster(cluster.id)}>Details</Button>
      {/if}
      <ClusterThese small filter={allOf(view.filter, listing.filter)} name={listing.title} />
    </div>
  {/if}
  {#if focus.error}<Callout tone="error">{focus.error}</Callout>{/if}
</header>
<div class={['list', { short: isReading }]}>
  {#if focus.listed?.length}<DocumentList ids={focus.listed} />{/if}
</div>

<style>
  header {
    flex: none;
    gap: 10px;
    padding: 12px 10px 12px 16px;
    border-bottom: 1px solid var(--line);
  }
  .title {
    display: flex;
    align-items: baseline;
    gap: 8px;
  }
  .title > :global(button) {
    align-self: start;
  }
  h2 {
    font-size: var(--text-large);
    line-height: 1.3;
    overflow-wrap: anywhere;
  }
  .list {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
  }
  .short {
    flex: 0 0 153px;
    border-bottom: 1px solid var(--line-strong);
  }
  @media (height < 720px) {
    .short {
      flex-basis: 77px;
    }
  }
</style>
