<script lang="ts">
  import type { RunView } from '../../app/protocol/clusters.ts';
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { clusterColour } from '../../app/drawing/palette.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { attempt } from '../state/notices.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Answer from '../ui/Answer.svelte';
  import Bars from '../ui/Bars.svelte';
  import { formatPercent } from '../ui/format.ts';
  import { totalOf } from '../ui/periods.ts';
  import Section from '../ui/Section.svelte';
  import type { Bar } from '../ui/types.ts';
  import ClusterLink from './ClusterLink.svelte';

  const LEAST_SHARE = 0.05;

  const { run, other }: { run: RunView; other: number } = $props();
  const comparison = query(['runs', 'names'], async () => {
    const [{ overlaps }, second] = await Promise.all([
      call('runs.compare', { first: run.id, second: other }),
      call('runs.get', { run: other }),
    ]);
    const names = new Map(second?.clusters.map(({ id, name }) => [id, `${id}. ${name}`]));
    return { names, byCluster: Map.groupBy(overlaps, ({ first }) => first) };
  });

  async function openShared(first: number, second: number): Promise<void> {
    const all = [{ run: other, clusters: [second] }];
    view.openDocuments({ documents: await call('documents.find', { filter: { clusters: [first], all } }) });
  }

  function toBars(cluster: number, { names, byCluster }: NonNullable<typeof comparison.value>): Bar[] {
    const overlaps = byCluster.get(cluster) ?? [];
    const total = totalOf(overlaps);
    return overlaps
      .filter(({ count }, rank) => rank === 0 || count >= total * LEAST_SHARE)
      .map(({ second, count }) => ({
        label: names.get(second) ?? project.clusterName(UNASSIGNED),
        value: count / total,
        text: formatPercent(count / total).padStart(4, '\u2007'),
        colour: clusterColour(cluster, shell.scheme, run.clusters.find(({ id }) => id === cluster)?.bulk),
        open: () => void attempt(openShared(cluster, second)),
      }));
  }
</script>

<Section
  title="Run {run.id} against run {other}"
  hint="Where each cluster’s {project.words.documents} are in run {other}"
>
  <Answer to={comparison}>
    {#snippet children(found)}
      <table>
        <tbody>
          {#each run.clusters as { id, name } (id)}
            <tr>
              <th scope="row"><ClusterLink cluster={id} /></th>
              <td><Bars label={name} bars={toBars(id, found)} maximum={1} /></td>
            </tr>
          {/each}
        </tbody>
      </table>
    {/snippet}
  </Answer>
</Section>

<style>
  table {
    table-layout: fixed;
  }
  th {
    width: 36%;
    vertical-align: top;
  }
  td {
    padding-block: 3px;
  }
</style>
