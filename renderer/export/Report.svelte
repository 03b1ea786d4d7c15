<script lang="ts">
  import { FileCode, FileText } from 'lucide';
  import { untrack } from 'svelte';
  import type { RunView } from '../../app/protocol/clustering.ts';
  import { REPORT_SECTIONS, type ReportRequest, type ReportSection } from '../../app/protocol/exporting.ts';
  import { project } from '../state/project.svelte.ts';
  import { view, without } from '../state/view.svelte.ts';
  import Button from '../ui/Button.svelte';
  import Callout from '../ui/Callout.svelte';
  import Field from '../ui/Field.svelte';
  import Switch from '../ui/Switch.svelte';
  import Choices from './Choices.svelte';
  import Preview from './Preview.svelte';
  import { reportChoices } from './report-choices.svelte.ts';
  import { save } from './save.ts';

  const { run }: { run: RunView } = $props();

  const applies: Partial<Record<ReportSection, unknown>> = {
    years: project.overview?.earliest,
    applicants: project.kind === 'patent' && project.overview?.people,
    people: project.overview?.people,
    predictions: project.overview?.model,
  };
  const offered = (Object.keys(REPORT_SECTIONS) as ReportSection[]).filter(
    (name) => !(name in applies) || applies[name],
  );

  const choices = reportChoices();
  const { title, omitText, pseudonyms } = $derived(choices);
  const section = $derived(offered.filter((name) => !choices.leftOut.includes(name)));
  const unticked = $derived(choices.untickedClusters.get(run.id) ?? []);
  let clusters = $state(
    untrack(() =>
      (view.filter.clusters ?? run.clusters.map(({ id }) => id)).filter((id) => !unticked.includes(id)),
    ),
  );

  function chooseClusters(chosen: number[]): void {
    choices.untickedClusters.set(
      run.id,
      [...unticked, ...clusters].filter((id) => !chosen.includes(id)),
    );
    clusters = chosen;
  }

  const request: ReportRequest = $derived({
    title: title.trim() || undefined,
    section,
    omitText,
    pseudonyms,
    filter: { run: run.id, clusters: [...clusters] },
  });
  const empty = $derived(section.length === 0 || clusters.length === 0);
</script>

<div class="report">
  <form aria-label="Report settings" onsubmit={(event) => event.preventDefault()}>
    <div class="stack settings">
      {#if Object.keys(without(view.filter, 'clusters', 'run')).length > 0}
        <Callout>A report covers whole clusters. The filter applies only to data files.</Callout>
      {/if}
      {#if run.newer > 0}
        <Callout tone="warning">
          The report leaves out the {project.count(run.newer)} imported after this run. Find clusters again to cover
          them.
        </Callout>
      {/if}
      <Field label="Title">
        <input
          bind:value={choices.title}
          placeholder={pseudonyms ? 'Cluster report' : project.overview?.name}
        />
      </Field>
      <Switch label="Leave out all quoted text" bind:checked={choices.omitText} />
      <Switch label="Replace people by pseudonyms" bind:checked={choices.pseudonyms} />
      {#if pseudonyms}
        <p class="muted small">
          Only people who are on a {project.words.document} are recognised. Read the report before you hand it over.
        </p>
      {/if}
      <Choices
        title="Sections"
        options={offered.map((value) => ({ value, label: REPORT_SECTIONS[value] }))}
        bind:chosen={
          () => section, (chosen) => (choices.leftOut = offered.filter((name) => !chosen.includes(name)))
        }
      />
      <Choices
        title="Clusters"
        options={run.clusters.map(({ id, name }) => ({ value: id, label: `${id}. ${name}` }))}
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
  <Preview request={empty ? null : request} />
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
