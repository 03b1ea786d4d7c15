<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import type { Topic } from '../../app/protocol/topics.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { followTopicCounts } from '../topics/counts.svelte.ts';
  import TopicHits from '../topics/TopicHits.svelte';
  import TopicTree from '../topics/TopicTree.svelte';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import { arrowKeys } from '../ui/keyboard.ts';
  import Section from '../ui/Section.svelte';
  import type { SceneIndex, Mask } from './scene-index.ts';
  import type { Target } from './labels.ts';
  import { followNewCounts } from '../placing/counts.svelte.ts';
  import NewMark from '../placing/NewMark.svelte';

  /** The map as two lists: its legend of clusters, with their topics, and the people who bridge them. */
  interface Props {
    sceneIndex: SceneIndex;
    passing: Mask | undefined;
    onchoose: (target: Target) => void;
    ontopic: (topic: Topic) => void;
    onpreview: (target: Target | undefined) => void;
  }

  const { sceneIndex, passing, onchoose, ontopic, onpreview }: Props = $props();
  const BRIDGES = 10;

  const counts = $derived(passing && sceneIndex.countByCluster(passing));
  const clusters = $derived(
    sceneIndex.scene.clusters
      .map(({ id, size }) => ({ id, count: counts?.get(id) ?? size }))
      .filter(({ count }) => count > 0)
      .sort((first, second) => (counts ? second.count - first.count : 0)),
  );
  const topics = followTopicCounts(() => view.filter);
  const newIn = followNewCounts(() => view.filter);
  /** They have a disc on the map, but no node in the tree. */
  const unassigned: Topic[] = $derived(
    clusters
      .filter(({ id }) => id === UNASSIGNED)
      .map(({ id, count }) => ({
        id,
        parent: null,
        name: project.clusterName(id),
        named: false,
        note: '',
        keywords: [],
        size: count,
        count,
        new: newIn(id),
      })),
  );
  const found = query([...DOCUMENT_AREAS, 'map'], () =>
    call('map.people', { run: sceneIndex.scene.run, filter: view.filter, limit: 2 * BRIDGES }),
  );
  const bridges = $derived(
    found.value?.people
      .filter((person) => person.bridged > 0)
      .slice(0, BRIDGES)
      .sort((first, second) => second.bridged - first.bridged) ?? [],
  );

  $effect(() => () => onpreview(undefined));
</script>

{#snippet entry(target: Target, name: string, figure: string, index: number)}
  <li>
    <button
      class="row"
      title={name}
      tabindex={index === 0 ? 0 : -1}
      onclick={() => onchoose(target)}
      onpointerenter={() => onpreview(target)}
      onpointerleave={() => onpreview(undefined)}
      onfocus={() => onpreview(target)}
      onblur={() => onpreview(undefined)}
    >
      {#if target.kind === 'cluster'}<ClusterBadge cluster={target.id} />{:else}<i></i>{/if}
      <span class="grow truncate">{name}</span>
      {#if target.kind === 'cluster'}<NewMark count={newIn(target.id)} />{/if}
      <span class="number muted small">{figure}</span>
    </button>
  </li>
{/snippet}

<div class="stack">
  {#if view.filter.query}<TopicHits topics={topics()} onchoose={ontopic} />{/if}
  <Section title="Clusters" hint="Similar ones lie together">
    {#if project.hasTopics && clusters.length > 0}
      <TopicTree
        label="Clusters"
        topics={[...topics(), ...unassigned]}
        root={null}
        onchoose={ontopic}
        onpreview={(topic) => onpreview(topic && sceneIndex.targetOf(topic.id))}
      />
    {:else}
      <ul aria-label="Clusters" {@attach arrowKeys}>
        {#each clusters as { id, count }, index (id)}
          {@render entry({ kind: 'cluster', id }, project.clusterName(id), formatNumber(count), index)}
        {:else}
          <li class="muted nothing">No {project.words.document} on the map passes the filter.</li>
        {/each}
      </ul>
    {/if}
  </Section>
  {#if bridges.length > 0}
    <Section title="Who bridges them">
      <ul aria-label="Who bridges clusters" {@attach arrowKeys}>
        {#each bridges as person, index (person.id)}
          {@render entry({ kind: 'person', person }, person.name, plural(person.bridged, 'cluster'), index)}
        {/each}
      </ul>
    </Section>
  {/if}
  <Section title="Reading the map">
    <p class="muted">
      Each dot is one {project.unitNouns[0]}, and leans towards its other subjects. Click anything to list the
      {project.unitNouns[1]} behind it. Double-click a cluster to see its parts, and drag with
      <kbd>Shift</kbd> to select an area.
    </p>
  </Section>
</div>

<style>
  div {
    gap: 20px;
    padding: 14px 16px;
    overflow-y: auto;
  }
  ul {
    margin: -4px -6px 0;
  }
  button {
    width: 100%;
    height: 28px;
    padding: 0 6px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  .nothing {
    padding: 6px;
  }
  i {
    width: 8px;
    height: 8px;
    margin-inline: 6px;
    background: var(--ink);
    rotate: 45deg;
  }
</style>
