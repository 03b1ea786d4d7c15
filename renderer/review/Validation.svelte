<script lang="ts">
  import type { Proportion, Validation } from '../../app/protocol/review.ts';
  import { view } from '../state/view.svelte.ts';
  import { formatPercent } from '../ui/format.ts';

  const { validation }: { validation: Validation } = $props();
  const { size, reviewed, accuracy, labels, model } = $derived(validation);
</script>

{#snippet interval({ hits, trials, low, high }: Proportion)}
  {#if trials === 0}
    <span class="muted">No cases yet</span>
  {:else}
    <span class="row">
      <span class="track" aria-hidden="true">
        <span style:left="{low * 100}%" style:right="{(1 - high) * 100}%"></span><i
          style:left="{(100 * hits) / trials}%"
        ></i>
      </span>
      <strong>{formatPercent(low)} to {formatPercent(high)}</strong>
      <span class="muted small">{hits} of {trials}</span>
    </span>
  {/if}
{/snippet}

<p class="muted">
  {reviewed} of {size} reviewed, against model {model} as it was when they were drawn. The true value lies in each
  range with 95% confidence{reviewed < size ? ', provided that you skip none' : ''}.
</p>
<table>
  <thead>
    <tr><th>Label</th><th>Recall: how many it finds</th><th>Precision: how many of those are right</th></tr>
  </thead>
  <tbody>
    {#each labels as { label, recall, precision } (label)}
      <tr>
        <th scope="row">
          <button class="link" onclick={() => view.openDocuments({ sample: true, label })}>{label}</button>
        </th>
        <td>{@render interval(recall)}</td>
        <td>{@render interval(precision)}</td>
      </tr>
    {/each}
    <tr><th scope="row">Right overall</th><td colspan="2">{@render interval(accuracy)}</td></tr>
  </tbody>
</table>

<style>
  .track {
    position: relative;
    flex: none;
    width: 90px;
    height: 8px;
    border-radius: 4px;
    background: var(--line);
  }
  .track > * {
    position: absolute;
    height: 100%;
    border-radius: inherit;
  }
  .track span {
    background: color-mix(in srgb, var(--accent) 45%, transparent);
  }
  i {
    width: 3px;
    translate: -50%;
    background: var(--accent);
  }
  strong {
    white-space: nowrap;
  }
</style>
