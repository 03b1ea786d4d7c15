<script lang="ts">
  import { LayoutGrid } from 'lucide';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { allOf } from '../search/conditions.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import ClusterBadge from '../ui/ClusterBadge.svelte';
  import { formatNumber } from '../ui/format.ts';
  import Icon from '../ui/Icon.svelte';
  import JobProgress from '../ui/JobProgress.svelte';
  import { arrowKeys } from '../ui/keyboard.ts';
  import NewMark from '../placing/NewMark.svelte';
  import { followNewCounts } from '../placing/counts.svelte.ts';

  const { run }: { run: RunView } = $props();
  const job = $derived(jobs.active('cluster', 'steer'));
  const filter = $derived(view.filter);
  const counts = query(DOCUMENT_AREAS, () =>
    view.filtered || project.unit === 'family'
      ? call('documents.counts', { filter: project.inUnit(filter), facet: 'cluster' })
      : null,
  );
  const newIn = followNewCounts(() => filter);
  const entries = $derived(
    [...run.clusters, ...(run.unassigned > 0 ? [{ id: UNASSIGNED, size: run.unassigned }] : [])].map(
      ({ id, size }) => ({
        id,
        size: counts.value ? (counts.value.find(({ value }) => value === String(id))?.count ?? 0) : size,
      }),
    ),
  );
</script>

<nav aria-label="Clusters" class={{ narrow: view.document !== null }}>
  <ul {@attach arrowKeys}>
    <li>
      <button class="all row" aria-current={view.cluster === null} onclick={() => view.go({ cluster: null })}>
        <span class="icon"><Icon icon={LayoutGrid} /></span><strong class="truncate">All clusters</strong>
      </button>
    </li>
    {#each entries as { id, size } (id)}
      <li>
        <button
          class={['row', { muted: size === 0 }]}
          title={project.clusterName(id)}
          aria-current={id === view.cluster}
          tabindex={id === view.cluster ? 0 : -1}
          onclick={() =>
            id === UNASSIGNED
              ? view.openDocuments(allOf(filter, { clusters: [id] }))
              : view.go({ cluster: id })}
        >
          <ClusterBadge cluster={id} />
          <span class="grow truncate">{project.clusterName(id)}</span>
          {#if view.document === null}<NewMark count={newIn(id)} />{/if}
          <span class="muted small number">{formatNumber(size)}</span>
        </button>
      </li>
    {/each}
  </ul>
  {#if job}<footer><JobProgress {job} /></footer>{/if}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    width: clamp(250px, 24vw, 380px);
    border-right: 1px solid var(--line);
    background: var(--sunken);
  }
  .narrow {
    width: clamp(150px, 17vw, 380px);
  }
  ul {
    flex: 1;
    padding: 10px 8px;
    overflow-y: auto;
  }
  button {
    width: 100%;
    height: 32px;
    padding: 0 8px;
    border-radius: var(--radius);
  }
  button:hover {
    background: var(--hover);
  }
  button[aria-current='true'] {
    background: var(--accent-soft);
  }
  .all {
    margin-bottom: 6px;
  }
  .icon {
    display: flex;
    flex: 0 0 25px;
    justify-content: center;
  }
  footer {
    padding: 12px 14px;
    border-top: 1px solid var(--line);
  }
</style>
