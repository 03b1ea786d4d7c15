<script lang="ts">
  import type { Topic } from '../../app/protocol/topics.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatNumber } from '../ui/format.ts';
  import { describePeriod, describeRise, openBurst } from './bursts.ts';
  import { followTopicCounts } from './counts.svelte.ts';
  import { stepPath, timeTicks } from './time-axis.ts';
  import { ancestorsOf, byCount } from './tree.ts';

  /** Nodes of the tree over time, with their bursts. */
  interface Props {
    nodes: number[];
    /** Says which nodes these are. */
    title: string;
    onchoose: (topic: Topic) => void;
    onpreview: (topic: Topic | undefined) => void;
  }

  const { nodes, title, onchoose, onpreview }: Props = $props();
  const MOST_ROWS = 40;

  const topics = followTopicCounts(() => view.filter);
  const present = $derived.by(() => {
    const wanted = new Set(nodes);
    return topics()
      .filter(({ id, count }) => count > 0 && wanted.has(id))
      .sort(byCount(project.bulk));
  });
  // As text, it stays the same through a pan or a renaming that leaves the same nodes.
  const asked = $derived(
    present
      .slice(0, MOST_ROWS)
      .map(({ id }) => id)
      .join(),
  );
  const timeline = query(DOCUMENT_AREAS, () => {
    const run = project.run?.id;
    if (!asked) return null;
    return call('topics.timeline', {
      filter: { ...project.inUnit(view.filter), run },
      nodes: asked.split(',').map(Number),
    }).then((answer) => ({ ...answer, run }));
  });
  const {
    edges = [],
    rows = [],
    outside = 0,
  } = $derived(timeline.value?.run === project.run?.id ? { ...timeline.value } : {});
  /** The axis spans the periods in which these rows have anything. */
  const [first, end] = $derived.by(() => {
    const isUsed = edges.slice(1).map((_, at) => rows.some(({ counts }) => counts[at] > 0));
    return [isUsed.indexOf(true), isUsed.lastIndexOf(true) + 1];
  });
  const percentOf = (date: number): number =>
    Math.min(100, Math.max(0, (100 * (date - edges[first])) / (edges[end] - edges[first])));
  let width = $state(0);
  const ticks = $derived(end > 0 ? timeTicks(edges[first], edges[end], width) : []);
  const remarks = $derived(
    [
      present.length > MOST_ROWS && `The largest ${MOST_ROWS} of ${formatNumber(present.length)}`,
      'Each row is scaled to its own peak',
      outside > 0 && `${formatNumber(outside)} with no date or a stray one`,
    ]
      .filter(Boolean)
      .join(' · '),
  );

  $effect(() => () => onpreview(undefined));
</script>

<section aria-label="Over time">
  <header class="row small">
    <h2 class="truncate" {title}>{title}</h2>
    <span class="grow truncate muted" title={remarks}>{remarks}</span>
    <span
      class="row key muted"
      title="A time when it had much more than its usual share of the {project.words.documents}"
    >
      <i></i>Burst
    </span>
  </header>
  {#if timeline.error}
    <Callout tone="error">{timeline.error}</Callout>
  {:else if end === 0 && !timeline.loading}
    <p class="muted">
      No {project.words.document}
      {present.length > 0 ? 'here has a date' : 'is left here'}.
    </p>
  {:else}
    <div class="rows small">
      <div class="line axis muted" aria-hidden="true">
        <span></span>
        <div class="plot" bind:clientWidth={width}>
          {#each ticks as { date, label } (date)}<span style:left="{percentOf(date)}%">{label}</span>{/each}
        </div>
      </div>
      {#each rows as { id, counts, bursts } (id)}
        {const topic = $derived(project.topics.get(id))}
        {#if topic}
          {const cluster = $derived((ancestorsOf(project.topics, topic).at(0) ?? topic).id)}
          <div
            class="line"
            role="group"
            aria-label={topic.name}
            style:--colour={project.clusterColour(cluster)}
            onpointerenter={() => onpreview(topic)}
            onpointerleave={() => onpreview(undefined)}
          >
            <button class="row name" title={topic.name} onclick={() => onchoose(topic)}>
              {#if topic.parent === null}<ClusterBadge cluster={id} />{/if}
              <span class="truncate">{topic.name}</span>
            </button>
            <div class="plot">
              <svg viewBox="0 0 100 1" preserveAspectRatio="none" aria-hidden="true">
                <path d={stepPath(edges.slice(first, end + 1).map(percentOf), counts.slice(first, end))} />
              </svg>
              {#each bursts.toSorted((a, b) => a.since - b.since) as burst (burst.since)}
                {const label = $derived(
                  `Burst, ${describePeriod(burst)}: ${project.countInUnit(burst.count)}${burst.count < burst.size ? ` of its ${formatNumber(burst.size)}` : ''}, ${describeRise(burst)}`,
                )}
                <button
                  class="burst"
                  title={label}
                  aria-label={label}
                  style:left="{percentOf(burst.since)}%"
                  style:width="{percentOf(burst.until) - percentOf(burst.since)}%"
                  onclick={() => openBurst(topic, burst)}
                ></button>
              {/each}
            </div>
          </div>
        {/if}
      {/each}
    </div>
  {/if}
</section>

<style>
  section {
    display: flex;
    flex: none;
    flex-direction: column;
    height: clamp(150px, 32vh, 380px);
    border-top: 1px solid var(--line);
  }
  header {
    flex: none;
    gap: 12px;
    height: 32px;
    padding: 0 14px;
  }
  h2 {
    flex: none;
    max-width: 45%;
  }
  p {
    padding: 0 14px;
  }
  .key {
    flex: none;
  }
  .rows {
    display: flex;
    flex: 1;
    flex-direction: column;
    padding: 0 14px 6px;
    overflow: hidden auto;
  }
  .line {
    display: grid;
    flex: 1 0 26px;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr) minmax(0, 2.2fr);
    max-height: 140px;
    gap: 10px;
  }
  .axis {
    position: sticky;
    top: 0;
    z-index: 1;
    flex: 0 0 18px;
    background: var(--surface);
    font-size: var(--text-tiny);
    white-space: nowrap;
  }
  .axis .plot span {
    position: absolute;
    inset-block: 0;
    padding-left: 3px;
    border-left: 1px solid var(--line-strong);
  }
  .name:hover {
    color: var(--accent);
  }
  .plot {
    position: relative;
    border-bottom: 1px solid var(--line);
  }
  svg {
    position: absolute;
    bottom: 0;
    width: 100%;
    height: calc(100% - 6px);
    fill: var(--colour);
  }
  .burst,
  i {
    border-top: 2px solid var(--ink);
    background: color-mix(in srgb, var(--ink) 9%, transparent);
  }
  i {
    width: 14px;
    height: 12px;
  }
  .burst {
    position: absolute;
    inset-block: 3px 0;
    min-width: 6px;
  }
  .burst:hover {
    border-color: var(--accent);
    background: color-mix(in srgb, var(--accent) 25%, transparent);
  }
</style>
