<script lang="ts">
  import type { ReviewEvaluation } from '../../app/protocol/evaluation.ts';
  import { describeReviewPool, EFFORT_HEADINGS, effortCells } from '../../app/wording/evaluation.ts';
  import Columns from '../ui/Columns.svelte';
  import { formatPercent } from '../ui/format.ts';
  import LineChart from '../ui/LineChart.svelte';

  const { result }: { result: Omit<ReviewEvaluation, 'order'> } = $props();
  const { documents, relevant, foundAt, effort } = $derived(result);
  const gain = $derived(foundAt.map((read, at) => ({ x: read / documents, y: (100 * (at + 1)) / relevant })));
  const ORIGIN = { x: 0, y: 0 };
  const lines = $derived([
    { name: 'The queue', points: [ORIGIN, ...gain] },
    { name: 'Reading at random', points: [ORIGIN, { x: 1, y: 100 }], dashed: true },
  ]);
</script>

<p><strong>{describeReviewPool(result)}</strong></p>
<Columns>
  <div class="stack">
    <table>
      <thead>
        <tr>
          {#each EFFORT_HEADINGS as heading (heading)}<th scope="col" class="number">{heading}</th>{/each}
        </tr>
      </thead>
      <tbody>
        {#each effort as point (point.recall)}
          <tr>
            {#each effortCells(point) as cell, column (column)}<td class="number">{cell}</td>{/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted small">
      “Recall” is the share of the relevant documents that has been found. Another seed starts from another
      one.
    </p>
  </div>
  <LineChart {lines} height={280} xLabel="Share read" yLabel="Recall, in percent" formatX={formatPercent} />
</Columns>
