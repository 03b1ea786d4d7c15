<script lang="ts">
  import type { PredictionEvaluation } from '../../app/protocol/prediction.ts';
  import { formatScore, scoresOf } from '../prediction/training.ts';
  import Reliability from './Reliability.svelte';

  const TARGETS = { label: 'the labels', 'next-value': 'the next value of each series', column: 'a column' };

  const { result }: { result: PredictionEvaluation } = $props();
  const scores = $derived(scoresOf(result.rows[0]));
  const shares = $derived([...new Set(result.rows.map(({ share }) => share))]);
</script>

<p><strong>Predicting {TARGETS[result.target]}, by the share of the examples that was trained on.</strong></p>
<table>
  <thead>
    <tr>
      <th>{scores.map(({ title }) => title).join(' / ')}</th>
      {#each shares as share (share)}<th class="number">{share}%</th>{/each}
    </tr>
  </thead>
  <tbody>
    {#each Map.groupBy(result.rows, ({ title }) => title) as [title, rows] (title)}
      <tr>
        <th scope="row">{title}</th>
        {#each shares as share (share)}
          {const row = $derived(rows.find((found) => found.share === share))}
          <td class="number">{row ? scores.map(({ key }) => formatScore(row[key])).join(' / ') : '–'}</td>
        {/each}
      </tr>
    {/each}
  </tbody>
</table>
<Reliability rows={result.rows} />
