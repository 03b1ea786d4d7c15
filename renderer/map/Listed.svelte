<script lang="ts">
  import { ArrowUpRight, Hash, List, Pencil, ScanSearch, X } from 'lucide';
  import type { Topic } from '../../app/protocol/topics.ts';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import { furtherKeywords } from '../clusters/further-keywords.ts';
  import NameDialog from '../clusters/NameDialog.svelte';
  import Note from '../clusters/Note.svelte';
  import DocumentList from '../reader/DocumentList.svelte';
  import { allOf } from '../search/conditions.ts';
  import SetAsideBulk from '../set-aside/SetAsideBulk.svelte';
  import { project } from '../state/project.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import TagDialog from '../tags/TagDialog.svelte';
  import { followTopicCounts } from '../topics/counts.svelte.ts';
  import TopicFacts from '../topics/TopicFacts.svelte';
  import TopicTree from '../topics/TopicTree.svelte';
  import { ancestorsOf } from '../topics/tree.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { plural } from '../ui/format.ts';
  import type { Focus } from './focus.svelte.ts';
  import type { Listing } from './links.ts';

  /** The documents behind whatever was chosen on the map. */
  interface Props {
    focus: Focus;
    listing: Listing;
    ontopic: (topic: Topic) => void;
  }

  const { focus, listing, ontopic }: Props = $props();

  const person = $derived(focus.listsNode ? focus.person : undefined);
  const cluster = $derived(focus.listsNode && !person ? project.cluster(view.cluster) : undefined);
  const topic = $derived(project.topics.get(listing.filter.topic ?? -1));
  const node = $derived(topic ?? cluster);
  const treeNode = $derived(node && project.hasTopics ? project.topics.get(node.id) : undefined);
  const isBulk = $derived(
    (topic ? project.cluster((ancestorsOf(project.topics, topic).at(0) ?? topic).id) : cluster)?.bulk,
  );
  const filter = $derived(allOf(view.filter, listing.filter));
  const topics = followTopicCounts(() => view.filter);
  let tagging = $state.raw<Int32Array>();
  const run = $derived(project.run?.id);
  /** Another run numbers its nodes otherwise, so the dialog belongs to one. */
  let naming = $state.raw<{ run: number; id: number; name: string }>();
  const isReading = $derived(view.document !== null);
</script>

<header class="stack">
  <div class="title">
    {#if cluster}<ClusterBadge cluster={cluster.id} />{/if}
    <div class="grow">
      {#if topic}
        <nav class="row muted small" aria-label="Above this topic">
          {#each ancestorsOf(project.topics, topic) as above (above.id)}
            <button class="link truncate" title={above.name} onclick={() => ontopic(above)}>
              {above.name}
            </button>
            <span aria-hidden="true">›</span>
          {/each}
        </nav>
      {/if}
      <h2 aria-live="polite">{listing.title}</h2>
      <p class="muted small">
        {#if topic}Topic {topic.id} ·{/if}
        {focus.listed ? project.countInUnit(focus.listed.length, listing.filter) : '…'}
        {#if person}· in {plural(person.memberships.length, 'cluster')}{/if}
        {#if view.filtered}within the filter{/if}
      </p>
    </div>
    {#if node && run !== undefined}
      <Button
        small
        kind="quiet"
        icon={Pencil}
        label="Rename"
        onclick={() => (naming = { run, id: node.id, name: node.name })}
      />
    {/if}
    <Button small kind="quiet" icon={X} label="Close the list" onclick={focus.closeList} />
  </div>
  {#if !isReading}
    {#if cluster}
      <p class="small">
        {furtherKeywords(cluster).slice(0, 10).join(', ')}
      </p>
    {/if}
    {#if treeNode && focus.listed?.length}<TopicFacts {filter} topic={treeNode} />{/if}
    {#if topic && run !== undefined}
      <div class="note">
        {#key `${run} ${topic.id}`}<Note {run} cluster={topic.id} note={topic.note} />{/key}
      </div>
    {/if}
    <div class="row wrap">
      <Button small icon={ScanSearch} onclick={focus.zoom}>Zoom to</Button>
      <Button small icon={List} onclick={() => view.openDocuments(filter)}>Full list</Button>
      {#if person}
        <Button small icon={ArrowUpRight} onclick={() => view.openPerson(person.id)}>Details</Button>
      {:else if cluster}
        <Button small icon={ArrowUpRight} onclick={() => view.openCluster(cluster.id)}>Details</Button>
      {/if}
      {#if topic}
        <Button
          small
          icon={Hash}
          disabled={!focus.listed?.length}
          onclick={() => (tagging = focus.unfold(focus.listed ?? []))}
        >
          Tag…
        </Button>
      {/if}
      <ClusterThese small {filter} name={listing.title} />
      {#if isBulk}<SetAsideBulk small {filter} disabled={!focus.listed?.length} />{/if}
    </div>
    {#if node && topics().some(({ parent, count }) => parent === node.id && count > 0)}
      <div class="topics">
        <TopicTree label="Its topics" topics={topics()} root={node.id} onchoose={ontopic} />
      </div>
    {/if}
  {/if}
  {#if focus.error}<Callout tone="error">{focus.error}</Callout>{/if}
</header>
<div class={['list', { short: isReading }]}>
  {#if focus.listed?.length}<DocumentList ids={focus.listed} unfold={focus.unfold} />{/if}
</div>

{#if naming && naming.run === run}<NameDialog {...naming} onclose={() => (naming = undefined)} />{/if}
{#if tagging}<TagDialog documents={tagging} onclose={() => (tagging = undefined)} />{/if}

<style>
  nav {
    gap: 4px;
  }
  .note {
    padding-top: 10px;
    font-size: var(--text-small);
  }
  .note :global(textarea) {
    max-height: 14vh;
  }
  .topics {
    max-height: 24vh;
    margin: 0 -10px -12px -16px;
    padding: 8px 16px 4px;
    overflow-y: auto;
    border-top: 1px solid var(--line);
  }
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
