<script lang="ts">
  import type { EvaluationRow } from '../../app/protocol/prediction.ts';
  import { describeReliability } from '../../app/wording/reliability.ts';

  const { rows }: { rows: EvaluationRow[] } = $props();
  const reliability = $derived(describeReliability(rows));
</script>

{#if reliability}
  <p><strong>Can its confidence be trusted?</strong> {reliability.summary}</p>
  <table aria-label="Confidence against results">
    <thead>
      <tr>
        {#each reliability.heading as title, column (title)}<th class={{ number: column > 0 }}>
            {title}
          </th>{/each}
      </tr>
    </thead>
    <tbody>
      {#each reliability.lines as [band, ...cells] (band)}
        <tr>
          <th scope="row">{band}</th>
          {#each cells as cell, column (column)}<td class="number">{cell}</td>{/each}
        </tr>
      {/each}
    </tbody>
  </table>
{/if}
