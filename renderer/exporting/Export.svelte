<script lang="ts">
  import { bringsInSetAside, conditionsOf } from '../../app/requests/filter.ts';
  import NoRun from '../clusters/NoRun.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { jobs } from '../state/jobs.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import JobProgress from '../ui/JobProgress.svelte';
  import Segments from '../ui/Segments.svelte';
  import DataFiles from './DataFiles.svelte';
  import SavedReport from './SavedReport.svelte';

  const PARTS = [
    { value: 'report', label: 'Report' },
    { value: 'data', label: 'Data files' },
  ] as const;

  let part = $state<(typeof PARTS)[number]['value']>(selection.size > 0 ? 'data' : 'report');
  const saving = $derived(jobs.active('export'));

  const isFiltered = $derived(conditionsOf(view.filter).length > 0);
  const filtered = query(DOCUMENT_AREAS, () =>
    isFiltered ? call('documents.count', { filter: view.filter }) : null,
  );
  const all = query(DOCUMENT_AREAS, () => call('documents.count', { filter: {} }));
  const leftAside = query(DOCUMENT_AREAS, () => call('setAside.count', { filter: {} }));
  const setAside = $derived(leftAside.value ?? 0);
  const scopes = $derived(
    [
      {
        value: 'selected',
        label: `The ${project.count(selection.size)} selected`,
        filter: { documents: selection.ids, withSetAside: bringsInSetAside(view.filter) || undefined },
        when: selection.size,
      },
      {
        value: 'filtered',
        label: `The ${project.count(filtered.value ?? 0)} of the filter`,
        filter: view.filter,
        when: isFiltered,
      },
      {
        value: 'all',
        label: `All ${project.count(all.value ?? 0)}${project.analysis?.parent ? ' of this analysis' : ''}${setAside > 0 ? ' not set aside' : ''}`,
        filter: {},
        when: true,
      },
    ].filter(({ when }) => when),
  );
  let chosen = $state<string>();
  const scope = $derived(scopes.find(({ value }) => value === chosen) ?? scopes[0]);
</script>

<div class="export">
  <header class="row">
    <h1>Export</h1>
    <Segments label="What to export" options={PARTS} bind:value={part} />
    {#if scopes.length > 1}
      <Segments label="Which" options={scopes} bind:value={() => scope.value, (value) => (chosen = value)} />
    {:else}
      <p class="muted small">{scope.label}. To export some, filter or select them first.</p>
    {/if}
    {#if saving}<div class="progress"><JobProgress job={saving} /></div>{/if}
  </header>
  {#if part === 'data'}
    <DataFiles scope={scope.filter} />
  {:else if project.run}
    {#key project.run.id}<SavedReport run={project.run} scope={scope.filter} />{/key}
  {:else if project.run === null}
    <NoRun />
  {/if}
</div>

<style>
  .export {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
  }
  header {
    flex: none;
    flex-wrap: wrap;
    gap: 8px 20px;
    min-height: 64px;
    padding: 10px 28px;
    border-bottom: 1px solid var(--line);
  }
  .progress {
    width: 320px;
    margin-left: auto;
  }
</style>
