<script lang="ts">
  import {
    COMPARED_CLUSTERINGS,
    CLUSTERING_MEASURES,
    type ClusteringEvaluation,
    type ClusteringMeasure,
  } from '../../app/protocol/evaluation.ts';
  import { describeTruth, measuresOf } from '../../app/wording/evaluation.ts';
  import { formatPercent, plural } from '../ui/format.ts';
  import Score from './Score.svelte';

  const SHARES = [
    {
      key: 'largest',
      title: 'Largest cluster',
      help: 'A very large one flatters the best match and the cut.',
    },
    { key: 'unassigned', title: 'Unassigned', help: 'Too little in common with any cluster.' },
  ] as const;

  const { evaluation }: { evaluation: ClusteringEvaluation } = $props();
  const { k, rows } = $derived(evaluation);

  function bestOf(measure: ClusteringMeasure): number {
    return (measure === 'normalisedCut' ? Math.min : Math.max)(...rows.flatMap((row) => row[measure] ?? []));
  }
</script>

{#snippet heading({ title, help }: { title: string; help: string })}
  <th scope="row">
    <span class="measure"><span>{title}</span> <span class="muted small">{help}</span></span>
  </th>
{/snippet}

<table>
  <caption>{plural(k, 'cluster')}. {describeTruth(evaluation)}</caption>
  <thead>
    <tr>
      <th scope="col">Measure</th>
      {#each rows as { method } (method)}<th scope="col" class="number">
          {COMPARED_CLUSTERINGS[method]}
        </th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each measuresOf(evaluation) as measure (measure)}
      <tr>
        {@render heading(CLUSTERING_MEASURES[measure])}
        {#each rows as row (row.method)}
          <Score score={row[measure]} best={rows.length > 1 && row[measure] === bestOf(measure)} />
        {/each}
      </tr>
    {/each}
    {#each SHARES as share (share.key)}
      <tr>
        {@render heading(share)}
        {#each rows as row (row.method)}<td class="number">{formatPercent(row[share.key])}</td>{/each}
      </tr>
    {/each}
  </tbody>
</table>

<style>
  caption {
    font-weight: 550;
    text-align: left;
  }
  .measure {
    display: grid;
    grid-template-columns: 164px minmax(0, 1fr);
    align-items: baseline;
  }
  th.number {
    width: 104px;
  }
</style>
