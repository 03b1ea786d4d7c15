<script lang="ts">
  import { ListTree } from 'lucide';
  import type { RunView, TopicNode } from '../../app/protocol/clusters.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import { formatNumber } from '../ui/format.ts';
  import ClusterLink from './ClusterLink.svelte';
  import { findClusters } from './steering.ts';

  const KEYWORDS = 5;

  const { run }: { run: RunView } = $props();
  const nodesOf = (node: TopicNode): TopicNode[] => [node, ...node.children.flatMap(nodesOf)];
  // A family may lie in two clusters, so a fork is not the sum of its branches.
  const families = query(DOCUMENT_AREAS, () => {
    if (project.unit !== 'family' || !run.tree) return null;
    const counts = nodesOf(run.tree).map(async ({ clusters }) => {
      const count = await call('documents.count', { filter: project.inUnit({ run: run.id, clusters }) });
      return [clusters.join(), count] as const;
    });
    return Promise.all(counts).then((entries) => new Map(entries));
  });
  const sizeOf = ({ clusters }: TopicNode): number =>
    families.value?.get(clusters.join()) ??
    clusters.reduce((sum, id) => sum + (project.cluster(id)?.size ?? 0), 0);
</script>

{#snippet branch(node: TopicNode)}
  <li>
    <div class="row">
      {#if node.children.length === 0}
        <ClusterLink cluster={node.clusters[0]} />
      {:else}
        <span class="fork truncate muted">
          {node === run.tree ? `All ${project.unitNouns[1]}` : node.keywords.slice(0, KEYWORDS).join(', ')}
        </span>
      {/if}
      <button class="link small" onclick={() => view.openDocuments({ clusters: node.clusters })}>
        {formatNumber(sizeOf(node))}
      </button>
    </div>
    {#if node.children.length > 0}
      <ul>
        {#each node.children as child, index (index)}{@render branch(child)}{/each}
      </ul>
    {/if}
  </li>
{/snippet}

{#if run.tree}
  <ul>{@render branch(run.tree)}</ul>
{:else}
  <Empty
    icon={ListTree}
    title="This run was not made by splitting"
    text="This tree has whole clusters as its leaves, and comes from splitting the corpus in two, again and again. That makes a new run; this one is kept."
  >
    <Button
      kind="primary"
      disabled={jobs.active('cluster') !== undefined}
      onclick={() => findClusters({ k: run.clusters.length, method: 'hierarchical' })}
    >
      Grow a tree
    </Button>
  </Empty>
{/if}

<style>
  .row {
    height: 28px;
  }
  .fork::before {
    content: '';
    display: inline-block;
    width: 7px;
    height: 7px;
    margin: 0 8px 1px 1px;
    border-radius: 50%;
    background: var(--line-strong);
  }
  li li {
    position: relative;
    margin-left: 4px;
    padding-left: 18px;
    border-left: 1px solid var(--line-strong);
  }
  li li:last-child {
    border-color: transparent;
  }
  li li::before {
    content: '';
    position: absolute;
    top: -6px;
    left: -1px;
    width: 14px;
    height: 21px;
    border: solid var(--line-strong);
    border-width: 0 0 1px 1px;
    border-bottom-left-radius: 6px;
  }
</style>
