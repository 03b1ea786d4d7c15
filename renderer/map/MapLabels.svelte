<script lang="ts">
  import { LINE_HEIGHT } from '../../app/drawing/map-labels.ts';
  import type { PersonMark, MapLabel, Target } from './labels.ts';

  /** Names and people, for an SVG. */
  interface Props {
    mapLabels: MapLabel[];
    marks?: PersonMark[];
    isFaded?: (target: Target) => boolean;
  }

  const { mapLabels, marks = [], isFaded }: Props = $props();
</script>

{#each marks as { x, y, radius, person } (person.id)}
  <g transform="translate({x} {y})" data-person={person.name}>
    {#if person.bridged > 0}
      <path d="M0 {-radius}L{radius} 0L0 {radius}L{-radius} 0Z" />
    {:else}
      <circle r={radius - 0.5} />
    {/if}
  </g>
{/each}
{#each mapLabels as { request, lines, box }, index (index)}
  <text
    class={[request.target.kind, request.shape, { faded: isFaded?.(request.target) }]}
    font-size={request.fontSize}
  >
    {#each lines as line, row (row)}
      <tspan x={(box.left + box.right) / 2} y={box.top + (row + 0.5) * LINE_HEIGHT * request.fontSize}>
        {line}
      </tspan>
    {/each}
  </text>
{/each}

<style>
  path {
    fill: var(--ink);
    stroke: var(--sunken);
    stroke-width: 3;
    stroke-linejoin: round;
    paint-order: stroke;
  }
  circle {
    fill: var(--surface);
    stroke: var(--ink);
    stroke-width: 1.75;
  }
  text {
    fill: var(--ink);
    stroke: var(--sunken);
    stroke-width: 3.5;
    stroke-linejoin: round;
    paint-order: stroke;
    font-weight: 600;
    text-anchor: middle;
    dominant-baseline: central;
    text-rendering: geometricPrecision;
  }
  .area tspan:not(:first-child),
  .person {
    font-weight: 500;
  }
  .area {
    stroke-opacity: 0.8;
  }
  .person,
  .document {
    fill: var(--ink-soft);
  }
  .document {
    font-weight: 400;
  }
  .faded {
    fill: var(--muted);
    font-weight: 500;
  }
</style>
