<script lang="ts">
  import { FileCode, FileText } from 'lucide';
  import { untrack } from 'svelte';
  import type { RunView } from '../../app/protocol/clusters.ts';
  import {
    type Hidden,
    REPORT_SECTIONS,
    type ReportChoices,
    type ReportRequest,
    type ReportSection,
    type SavedReportChoices,
  } from '../../app/protocol/exporting.ts';
  import { conditionsOf } from '../../app/requests/filter.ts';
  import type { Filter } from '../../app/protocol/filter.ts';
  import { landscapeChart } from '../../app/protocol/landscape.ts';
  import { landscapeChoices } from '../landscape/choices.svelte.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Field from '../ui/Field.svelte';
  import Switch from '../ui/Switch.svelte';
  import Choices from './Choices.svelte';
  import HiddenList from './HiddenList.svelte';
  import Preview from './Preview.svelte';
  import { save } from './save.ts';

  const { run, scope, saved }: { run: RunView; scope: Filter; saved: SavedReportChoices } = $props();

  const applies: Partial<Record<ReportSection, unknown>> = $derived({
    topics: project.hasTopics,
    ...Object.fromEntries(landscapeChart.options.map((chart) => [chart, project.kind === 'patent'])),
    years: project.overview?.earliest,
    applicants: project.kind === 'patent' && project.overview?.people,
    people: project.overview?.people,
    predictions: project.overview?.model,
  });
  const offered = $derived(
    (Object.keys(REPORT_SECTIONS) as ReportSection[]).filter((name) => !(name in applies) || applies[name]),
  );

  let options = $state.raw(untrack(() => saved.options));
  let omitted = $state.raw(untrack(() => saved.omitted));
  let hidden = $state.raw<Hidden[]>([]);

  function choose(change: Partial<ReportChoices>): void {
    options = { ...options, ...change };
    void attempt(call('report.choose', { options }));
  }

  const listed = $derived(run.clusters.filter(({ id }) => scope.clusters?.includes(id) ?? true));
  const clusters = $derived(listed.map(({ id }) => id).filter((id) => !omitted.includes(id)));

  function chooseClusters(chosen: number[]): void {
    omitted = [...omitted, ...clusters].filter((id) => !chosen.includes(id));
    void attempt(call('report.omitClusters', { run: run.id, clusters: omitted }));
  }

  const { title, omitText, pseudonyms, notes, reveal, topicDepth, omittedSections } = $derived(options);
  const section = $derived(offered.filter((name) => !omittedSections.includes(name)));
  const filter = $derived({
    ...project.inUnit(scope),
    run: run.id,
    ...(clusters.length < listed.length && { clusters }),
  });
  const request: ReportRequest = $derived({
    title: title.trim() || undefined,
    section,
    omitText,
    pseudonyms,
    notes,
    reveal,
    topicDepth,
    ...landscapeChoices().options,
    filter,
  });
  const empty = $derived(section.length === 0 || clusters.length === 0);
</script>

<div class="report">
  <form aria-label="Report settings" onsubmit={(event) => event.preventDefault()}>
    <div class="stack settings">
      {#if saved.carriedOver}
        <Callout tone="warning">
          The clusters have changed since you left some out. Those that took their {project.words.documents} are
          unticked. Check them.
        </Callout>
      {/if}
      {#if run.newer > 0}
        <Callout tone="warning">
          The report leaves out the {project.count(run.newer)} imported or restored after this run. Find clusters
          again to cover them.
        </Callout>
      {/if}
      <Field label="Title">
        <input
          bind:value={() => title, (title) => choose({ title })}
          placeholder={project.analysis?.parent
            ? project.analysis.name
            : pseudonyms || conditionsOf(filter).length > 0
              ? 'Cluster report'
              : project.overview?.name}
        />
      </Field>
      <Switch
        label="Include my notes on clusters and topics"
        bind:checked={() => notes, (notes) => choose({ notes })}
      />
      <Switch
        label="Leave out all quoted text"
        bind:checked={() => omitText, (omitText) => choose({ omitText })}
      />
      <Switch
        label="Replace people by pseudonyms"
        bind:checked={() => pseudonyms, (pseudonyms) => choose({ pseudonyms })}
      />
      {#if pseudonyms && hidden.length + reveal.length > 0}
        <HiddenList {hidden} bind:reveal={() => reveal, (reveal) => choose({ reveal })} />
      {/if}
      <Choices
        title="Sections"
        options={offered.map((value) => ({ value, label: REPORT_SECTIONS[value] }))}
        bind:chosen={
          () => section,
          (chosen) => choose({ omittedSections: offered.filter((name) => !chosen.includes(name)) })
        }
      />
      {#if section.includes('topics')}
        <Field label="Depth of topics">
          <select bind:value={() => topicDepth, (topicDepth) => choose({ topicDepth })}>
            <option value={1}>One level below the clusters</option>
            <option value={2}>Two levels, down to the finest</option>
          </select>
        </Field>
      {/if}
      <Choices
        title="Clusters"
        options={listed.map(({ id, name }) => ({ value: id, label: `${id}. ${name}` }))}
        bind:chosen={() => clusters, chooseClusters}
      />
    </div>
    <footer class="row">
      <Button kind="primary" icon={FileText} disabled={empty} onclick={() => save('report', 'pdf', request)}>
        Save as PDF
      </Button>
      <Button icon={FileCode} disabled={empty} onclick={() => save('report', 'html', request)}>
        Save as HTML
      </Button>
    </footer>
  </form>
  <Preview request={empty ? null : request} onhidden={(found) => (hidden = found)} />
</div>

<style>
  .report {
    display: flex;
    flex: 1;
    min-height: 0;
  }
  form {
    display: flex;
    flex: none;
    flex-direction: column;
    width: 330px;
    border-right: 1px solid var(--line);
  }
  .settings {
    flex: 1;
    padding: 18px 20px 24px 28px;
    overflow-y: auto;
  }
  footer {
    padding: 12px 20px 12px 28px;
    border-top: 1px solid var(--line);
  }
</style>
