<script lang="ts" module>
  let tab = $state('keywords');
</script>

<script lang="ts">
  import { RefreshCw, Sparkles, Sprout } from 'lucide';
  import type { Component } from 'svelte';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { dialogs } from '../state/dialogs.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import { formatNumber, plural } from '../ui/format.ts';
  import Page from '../ui/Page.svelte';
  import Tabs from '../ui/Tabs.svelte';
  import ClusterTable from './ClusterTable.svelte';
  import Method from './Method.svelte';
  import OverTime from './OverTime.svelte';
  import Runs from './Runs.svelte';
  import SeedDialog from './SeedDialog.svelte';
  import { findClusters, steer } from './steering.ts';
  import SplitTree from './SplitTree.svelte';
  import UnplacedNames from './UnplacedNames.svelte';
  import { hasNew } from '../placing/counts.svelte.ts';
  import { describeNew } from '../../app/wording/placing.ts';
  import { view } from '../state/view.svelte.ts';

  const TABS: { value: string; label: string; component: Component<{ run: RunView }> }[] = [
    { value: 'keywords', label: 'Keywords', component: ClusterTable },
    { value: 'time', label: 'Over time', component: OverTime },
    { value: 'tree', label: 'Tree of splits', component: SplitTree },
    { value: 'method', label: 'How it was made', component: Method },
    { value: 'runs', label: 'Runs', component: Runs },
  ];

  const { run }: { run: RunView } = $props();
  const Content = $derived((TABS.find(({ value }) => value === tab) ?? TABS[0]).component);
  const busy = $derived(jobs.active('cluster', 'steer') !== undefined);
  const setAside = query(DOCUMENT_AREAS, () =>
    project.analysis?.setAside
      ? call('setAside.count', { filter: { run: run.id, clusters: run.clusters.map(({ id }) => id) } })
      : null,
  );
  const sizeNote = $derived(
    setAside.value ? ` · The sizes include ${formatNumber(setAside.value)} now set aside` : '',
  );
  let seeding = $state(false);
</script>

<Page title={plural(run.clusters.length, 'cluster')} lead="Run {run.id}: {run.description}{sizeNote}">
  {#snippet actions()}
    <Button icon={Sprout} disabled={busy} onclick={() => (seeding = true)}>Seed a cluster…</Button>
    <Button
      icon={Sparkles}
      title="Fit again, starting from these clusters"
      disabled={busy}
      onclick={() => steer({ action: 'refine' })}
    >
      Refine
    </Button>
    <Button icon={RefreshCw} disabled={busy} onclick={() => (dialogs.cluster = true)}>Run again…</Button>
  {/snippet}
  {#if hasNew()}
    <Callout>
      {describeNew(run.new, project.words.document)}
      <button class="link" onclick={() => view.openDocuments({ isNew: true })}>List them</button>
    </Callout>
  {/if}
  {#if run.newer > 0}
    <Callout tone="warning">
      No cluster holds the {project.count(run.newer)} imported or restored after this run.
      <button class="link" disabled={busy} onclick={() => findClusters(run.request)}>
        Run again with the same settings
      </button>
    </Callout>
  {/if}
  <div class="stack">
    <Tabs label="Views of the run" tabs={TABS} bind:value={tab}><Content {run} /></Tabs>
  </div>
  <UnplacedNames {run} />
</Page>

{#if seeding}<SeedDialog onclose={() => (seeding = false)} />{/if}

<style>
  div {
    gap: 14px;
    margin-top: -10px;
  }
</style>
