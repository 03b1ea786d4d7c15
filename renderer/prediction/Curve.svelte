<script lang="ts">
  import type { CurvePoint } from '../../app/protocol/progress.ts';
  import { categoryColour } from '../../app/drawing/palette.ts';
  import { shell } from '../state/shell.svelte.ts';
  import LineChart from '../ui/LineChart.svelte';

  const { points }: { points: CurvePoint[] } = $props();

  const lines = $derived(
    [...Map.groupBy(points, ({ model }) => model)].flatMap(([model, epochs], index) => {
      const colour = categoryColour(index, shell.scheme);
      return [
        {
          name: `${model}, validation`,
          colour,
          points: epochs.map(({ epoch, validation }) => ({ x: epoch, y: validation })),
        },
        {
          name: `${model}, training`,
          colour,
          dashed: true,
          points: epochs.map(({ epoch, loss }) => ({ x: epoch, y: loss })),
        },
      ];
    }),
  );
</script>

<LineChart {lines} xLabel="Epoch" yLabel="Loss" />
