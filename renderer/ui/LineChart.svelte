<script lang="ts">
  import { scaleLinear } from 'd3-scale';
  import { categoryColour } from '../../app/drawing/palette.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { formatNumber } from './format.ts';
  import type { Line } from './types.ts';

  interface Props {
    lines: Line[];
    xLabel: string;
    yLabel: string;
    height?: number;
    /** An x to point out, such as the chosen one. */
    marker?: number;
    formatX?: (x: number) => string;
  }

  const { lines, xLabel, yLabel, height = 220, marker, formatX = formatNumber }: Props = $props();

  const MARGIN = { top: 24, right: 16, bottom: 38, left: 48 };
  const MOST_DOTS = 30;

  let width = $state(0);
  const points = $derived(lines.flatMap((line) => line.points));
  const x = $derived(
    scaleLinear(extent(points.map((point) => point.x)), [MARGIN.left, width - MARGIN.right]),
  );
  const heights = $derived(points.flatMap(({ y, low = y, high = y }) => [low, high]));
  const y = $derived(scaleLinear(extent(heights), [height - MARGIN.bottom, MARGIN.top]).nice(4));
  const wholeSteps = $derived(points.every((point) => Number.isInteger(point.x)));
  const xTicks = $derived(x.ticks(width / 110).filter((tick) => !wholeSteps || Number.isInteger(tick)));

  function extent(values: number[]): [number, number] {
    return values.reduce<[number, number]>(
      ([low, high], value) => [Math.min(low, value), Math.max(high, value)],
      [Infinity, -Infinity],
    );
  }

  const colourOf = (index: number): string => lines[index].colour ?? categoryColour(index, shell.scheme);
</script>

<figure bind:clientWidth={width}>
  <svg {height} role="img" aria-label="{yLabel} against {xLabel}">
    {#if points.length > 0 && width > 0}
      <text y="11">{yLabel}</text>
      <text x={(MARGIN.left + width) / 2} y={height - 3} text-anchor="middle">{xLabel}</text>
      {#each y.ticks(4) as tick (tick)}
        <line x1={MARGIN.left} x2={width - MARGIN.right} y1={y(tick)} y2={y(tick)} />
        <text x={MARGIN.left - 8} y={y(tick) + 4} text-anchor="end">{y.tickFormat(4)(tick)}</text>
      {/each}
      {#each xTicks as tick (tick)}
        <text x={x(tick)} y={height - MARGIN.bottom + 16} text-anchor="middle">{formatX(tick)}</text>
      {/each}
      {#if marker !== undefined}
        <line class="marker" x1={x(marker)} x2={x(marker)} y1={MARGIN.top} y2={height - MARGIN.bottom} />
      {/if}
      {#each lines as line, index (index)}
        {#each line.points as { x: at, low, high }, point (point)}
          {#if low !== undefined && high !== undefined}
            {const before = $derived(line.points[Math.max(0, point - 1)])}
            <path
              d="M{x(before.x)},{y(before.y)} L{x(at)},{y(high)} V{y(low)} Z"
              fill={colourOf(index)}
              fill-opacity="0.2"
            />
            <path
              class="range"
              d="M{x(at) - 4},{y(high)} h8 m-4,0 V{y(low)} m-4,0 h8"
              stroke={colourOf(index)}
            />
          {/if}
        {/each}
        <polyline
          points={line.points.map((point) => `${x(point.x)},${y(point.y)}`).join(' ')}
          stroke={colourOf(index)}
          stroke-dasharray={line.dashed ? '4 4' : undefined}
        />
        {#each line.points.length <= MOST_DOTS ? line.points : [] as point, dot (dot)}
          <circle cx={x(point.x)} cy={y(point.y)} r="3" fill={colourOf(index)}>
            <title>{line.name}, {formatX(point.x)}: {formatNumber(point.y)}</title>
          </circle>
        {/each}
      {/each}
    {/if}
  </svg>
  {#if lines.length > 1}
    <figcaption class="row wrap small">
      {#each lines as line, index (index)}
        <span>
          <i style:border-top="2px {line.dashed ? 'dashed' : 'solid'} {colourOf(index)}"></i>{line.name}
        </span>
      {/each}
    </figcaption>
  {/if}
</figure>

<style>
  svg {
    display: block;
    width: 100%;
  }
  text {
    fill: var(--muted);
    font-size: var(--text-tiny);
  }
  line {
    stroke: var(--line);
  }
  .marker {
    stroke: var(--muted);
    stroke-dasharray: 3 3;
  }
  polyline,
  .range {
    fill: none;
    stroke-linejoin: round;
    stroke-width: 2;
  }
  figcaption {
    justify-content: center;
    gap: 2px 16px;
    margin-top: 6px;
  }
  i {
    display: inline-block;
    width: 16px;
    margin-right: 6px;
    vertical-align: middle;
  }
</style>
