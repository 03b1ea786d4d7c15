<script lang="ts">
  import { clusterRequest, type RunView } from '../../app/protocol/clusters.ts';
  import { describeSample } from '../../app/wording/sample.ts';
  import { describeParameters } from '../../app/protocol/parameters.ts';
  import Columns from '../ui/Columns.svelte';
  import Facts from '../ui/Facts.svelte';
  import { capitalise, formatMoment, formatNumber } from '../ui/format.ts';
  import LineChart from '../ui/LineChart.svelte';
  import Section from '../ui/Section.svelte';
  import { CHOICE_NAMES } from '../../app/protocol/cluster-choices.ts';
  import StopWords from './StopWords.svelte';
  import { project } from '../state/project.svelte.ts';

  const { run }: { run: RunView } = $props();
  const spell = (value: unknown): string =>
    typeof value === 'number'
      ? formatNumber(value)
      : typeof value === 'string'
        ? (CHOICE_NAMES[value] ?? value)
        : '';
  const settings = $derived(
    describeParameters(clusterRequest).map(({ name, label }): [string, string] => [
      label,
      spell(run.request[name as keyof typeof run.request]),
    ]),
  );
</script>

{#if run.choice}
  <Section title="Why this many clusters" hint="Skein tried each of these numbers">
    <LineChart
      lines={[
        {
          name: 'Score',
          points: run.choice.map(({ k, score }) => ({ x: k, y: score })).sort((a, b) => a.x - b.x),
        },
      ]}
      xLabel="Number of clusters"
      yLabel="Share of similar documents kept together, beyond chance"
      marker={run.steering ? undefined : run.clusters.length}
    />
  </Section>
{/if}
<Columns>
  <Section title="Settings">
    <Facts
      facts={[
        ...settings,
        ...Object.entries(run.details).map(([name, value]): [string, string] => [
          capitalise(name),
          spell(value),
        ]),
      ]}
    />
  </Section>
  <Section title="Record">
    <Facts
      facts={[
        ['Made', `${formatMoment(project.localDate(run.at))} ${project.timeZone}`],
        ['From', run.steering ? `Run ${run.steering.parent}` : ''],
        ['Sample', describeSample(run.sample)],
        ['Fitting took', `${run.fitSeconds.toFixed(1)} s`],
        ['Computed on', run.backend],
        ['Skein', run.version],
        ['Input hash', run.inputHash],
      ]}
    />
  </Section>
</Columns>
<StopWords />
