<script lang="ts">
  import { Map as MapIcon, Merge, Pencil, Split } from 'lucide';
  import type { ClusterView, RunView } from '../../app/protocol/clusters.ts';
  import { describeStability } from '../../app/wording/stability.ts';
  import ClusterThese from '../analyses/ClusterThese.svelte';
  import Breakdown from '../search/Breakdown.svelte';
  import { showOnMap } from '../map/show.ts';
  import DocumentLinks from '../reader/DocumentLinks.svelte';
  import { allOf } from '../search/conditions.ts';
  import SetAsideBulk from '../set-aside/SetAsideBulk.svelte';
  import SetAsideButton from '../set-aside/SetAsideButton.svelte';
  import SetAsideCount from '../set-aside/SetAsideCount.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { followTopicCounts } from '../topics/counts.svelte.ts';
  import TopicTree from '../topics/TopicTree.svelte';
  import Button from '../ui/Button.svelte';
  import Columns from '../ui/Columns.svelte';
  import Page from '../ui/Page.svelte';
  import Section from '../ui/Section.svelte';
  import Timeline from '../ui/Timeline.svelte';
  import Keywords from './Keywords.svelte';
  import MergeDialog from './MergeDialog.svelte';
  import NameDialog from './NameDialog.svelte';
  import Note from './Note.svelte';
  import { followSizes } from './sizes.svelte.ts';
  import { steer } from './steering.ts';
  import { followNewCounts } from '../placing/counts.svelte.ts';
  import { formatNumber } from '../ui/format.ts';

  const TYPICAL = 5;

  const { run, cluster }: { run: RunView; cluster: ClusterView } = $props();
  const id = $derived(cluster.id);
  const filter = $derived(allOf(view.filter, { clusters: [id] }));
  const sizeOf = followSizes(() => run);
  const newIn = followNewCounts(() => ({}));
  const colour = $derived(project.clusterColour(id));
  const members = query(DOCUMENT_AREAS, async () => {
    const { ids, total } = await call('documents.page', {
      filter: project.inUnit(filter),
      order: 'typical',
      end: 4 * TYPICAL,
    });
    // Five copies of one newsletter would say no more than one.
    const alike = Map.groupBy(await call('documents.rows', { ids }), (row) => row.title + row.snippet);
    return { count: total, typical: [...alike.values()].slice(0, TYPICAL).map(([row]) => row.id) };
  });
  const topics = followTopicCounts(() => view.filter);
  const busy = $derived(jobs.active('cluster', 'steer') !== undefined);
  let asking = $state<'name' | 'merge'>();
</script>

<Page
  title={cluster.name}
  lead={[
    `Cluster ${id}`,
    project.countInUnit(sizeOf(cluster)),
    newIn(id) > 0 && `${formatNumber(newIn(id))} new`,
    cluster.bulk
      ? 'Kept apart, so that it does not shape the other clusters'
      : describeStability(cluster.stability),
  ]
    .filter(Boolean)
    .join(' · ')}
>
  {#snippet actions()}
    <Button icon={Pencil} onclick={() => (asking = 'name')}>Rename</Button>
    {#if !cluster.bulk}
      <Button icon={Split} disabled={busy} onclick={() => steer({ action: 'split', cluster: id })}>
        Split
      </Button>
      <Button icon={Merge} disabled={busy || run.clusters.length < 2} onclick={() => (asking = 'merge')}>
        Merge…
      </Button>
    {/if}
    <ClusterThese {filter} />
    {#if cluster.bulk}
      <SetAsideBulk {filter} disabled={!members.value?.count} />
    {:else}
      <SetAsideButton {filter} />
    {/if}
    <Button icon={MapIcon} label="Show on the map" onclick={() => showOnMap({ cluster: id })} />
  {/snippet}
  <Note run={run.id} cluster={id} note={cluster.note} />
  <div class="lead">
    <Keywords keywords={cluster.keywords} {filter} {colour} {busy} />
    <Section title="Typical {project.words.documents}">
      {#snippet actions()}
        <SetAsideCount {filter} />
        {#if members.value?.count}
          <button
            class="link small"
            onclick={() => view.go({ screen: 'documents', filter, order: 'typical' })}
          >
            List {project.countInUnit(members.value.count)}
          </button>
        {/if}
      {/snippet}
      {#if members.value?.count === 0}
        <p class="muted">All of this cluster’s {project.words.documents} are filtered out or set aside.</p>
      {:else if members.value}
        <DocumentLinks ids={members.value.typical} />
      {/if}
    </Section>
  </div>
  {#if topics().some(({ parent, count }) => parent === id && count > 0)}
    <Section title="Topics" hint="Choose one to list it and see it on the map">
      <TopicTree
        label="Topics"
        topics={topics()}
        root={id}
        onchoose={(topic) => showOnMap({ topic: topic.id })}
      />
    </Section>
  {/if}
  <Section title="Over time"><Timeline {filter} {colour} /></Section>
  <Columns><Breakdown {filter} /></Columns>
</Page>

{#if asking === 'name'}
  <NameDialog run={run.id} {id} name={cluster.name} onclose={() => (asking = undefined)} />
{:else if asking === 'merge'}
  <!-- Another run numbers its clusters otherwise, so the ticks go. -->
  {#key run.id}<MergeDialog {run} {cluster} onclose={() => (asking = undefined)} />{/key}
{/if}

<style>
  .lead {
    display: grid;
    gap: 22px 32px;
    margin-top: -10px;
  }
  @container (width > 440px) {
    .lead {
      grid-template-columns: minmax(170px, 1fr) minmax(0, 2fr);
    }
  }
</style>
