<script lang="ts">
  import type { BackTest } from '../../app/protocol/evaluation.ts';
  import { describeHoldOut, nameBackTestRow } from '../../app/wording/evaluation.ts';
  import Columns from '../ui/Columns.svelte';
  import { formatPercent } from '../ui/format.ts';
  import LineChart from '../ui/LineChart.svelte';
  import Score from './Score.svelte';

  const MEASURES = ['auc', 'recall'] as const;

  const { test, newest }: { test: BackTest; newest: boolean } = $props();
  const { rows, rates } = $derived(test);
  const lines = $derived(
    rows
      .filter(({ compare }) => compare !== 'product')
      .map((row) => ({ name: nameBackTestRow(row), points: rates.map((x, at) => ({ x, y: row.roc[at] })) })),
  );
</script>

<p>
  <strong>{describeHoldOut(test)}</strong>
  {newest ? 'They were the newest.' : 'They were drawn at random.'}
</p>
<Columns>
  <div class="stack">
    <table>
      <thead>
        <tr>
          <th scope="col">Method</th>
          <th scope="col" class="number">Ranking (AUC)</th>
          <th scope="col" class="number">In first ten</th>
        </tr>
      </thead>
      <tbody>
        {#each rows as row (row)}
          <tr>
            <th scope="row">{nameBackTestRow(row)}</th>
            {#each MEASURES as measure (measure)}
              <Score score={row[measure]} best={rows.every((other) => other[measure] <= row[measure])} />
            {/each}
          </tr>
        {/each}
      </tbody>
    </table>
    <p class="muted small">
      “Ranking” is the chance that a real citation ranks above another document; guessing gives 0.5. “In first
      ten” is the share of the citations that are among the first ten suggestions.
    </p>
  </div>
  <LineChart
    {lines}
    height={350}
    xLabel="Other documents ranked as high"
    yLabel="Share of the citations found (ROC)"
    formatX={formatPercent}
  />
</Columns>
