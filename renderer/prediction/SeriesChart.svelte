<script lang="ts">
  import type { DocumentView } from '../../app/protocol/documents.ts';
  import {
    formatAmount,
    formatRange,
    formatStep,
    formatterFor,
    nameStep,
  } from '../../app/wording/forecasts.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { predictionMask } from '../state/prediction-mask.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import LineChart from '../ui/LineChart.svelte';
  import Switch from '../ui/Switch.svelte';
  import type { Line } from '../ui/types.ts';

  const { document, series }: { document: number; series: NonNullable<DocumentView['series']> } = $props();

  /** Enough to see the pattern, and few enough to leave the forecast room. */
  const RECENT_STEPS = 30;

  let whole = $state(false);
  const dated = $derived(series.dated === true);
  const why = query(['models', 'labels'], () => call('models.explain', { document }));
  const forecast = $derived(
    why.value?.forecast?.document === document && !predictionMask.on ? why.value.forecast : undefined,
  );
  const lines = $derived.by((): Line[] => {
    const points = series.steps.map((x, index) => ({ x, y: series.values[index] }));
    if (!forecast) return [{ name: 'Value', points }];
    const { step, predicted, low, high } = forecast;
    const before = points.filter(({ x }) => x < step).slice(-1);
    return [
      { name: 'Value', points: whole ? points : points.slice(-RECENT_STEPS) },
      {
        name: 'Forecast, with its range',
        dashed: true,
        points: [...before, { x: step, y: predicted, low, high }],
      },
    ];
  });
</script>

{#if forecast}
  <p>
    Forecast for {nameStep(forecast)}: <strong>{formatterFor(forecast)(forecast.predicted)}</strong>.
    <span class="muted">
      Nine times in ten the value will be from {formatRange(forecast)}. Half of such forecasts are off by less
      than
      {formatAmount(forecast.typicalError)}.
    </span>
  </p>
{/if}
<LineChart
  {lines}
  xLabel={dated ? 'Date' : 'Step'}
  yLabel="Value"
  formatX={(step) => formatStep({ step, dated })}
/>
{#if forecast && series.steps.length > RECENT_STEPS}
  <div class="small muted"><Switch label="Show every step" bind:checked={whole} /></div>
{/if}
