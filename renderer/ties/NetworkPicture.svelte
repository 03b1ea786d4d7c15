<script lang="ts">
  import type { TieNetwork } from '../../app/protocol/ties.ts';
  import GraphLayer from '../map/GraphLayer.svelte';
  import { shell } from '../state/shell.svelte.ts';
  import { plural } from '../ui/format.ts';
  import { tieChoices } from './choices.svelte.ts';
  import { drawNetwork, placeNames } from './network-picture.ts';

  /** Sigma draws. The SVG above it holds the names and takes the pointer, and draws too where there is no WebGL. */
  const { network, label }: { network: TieNetwork; label: string } = $props();

  const viewport = { projection: { x: 0, y: 0, scale: 1 } };
  const choices = tieChoices();
  let width = $state(0);
  let height = $state(0);
  let hasWebGl = $state(true);

  const picture = $derived(
    drawNetwork(network, { width, height, scheme: shell.scheme, focus: choices.end?.key }),
  );
  const sketch = $derived.by(() => {
    const drawn = picture;
    return { viewport, compose: () => drawn };
  });
</script>

<div bind:clientWidth={width} bind:clientHeight={height}>
  {#if hasWebGl && width > 0}
    <GraphLayer {sketch} projection={viewport.projection} onunavailable={() => (hasWebGl = false)} />
  {/if}
  <!-- The list of ties does all of this by keyboard. -->
  <svg role="img" aria-label={label} class={{ bare: !hasWebGl }}>
    {#each picture.lines as { from, to, colour, sender, recipient, messages }, at (at)}
      <line
        role="presentation"
        x1={from.x}
        y1={from.y}
        x2={to.x}
        y2={to.y}
        style:--colour={colour}
        onclick={() => (choices.tie = { from: sender, to: recipient })}
      >
        <title>{sender.name} to {recipient.name}: {plural(messages, 'message')}</title>
      </line>
    {/each}
    {#each picture.dots as { x, y, radius, colour, node } (node.key)}
      <circle
        role="presentation"
        cx={x}
        cy={y}
        r={radius + 1}
        class={{ chosen: node.key === choices.end?.key }}
        style:--colour={colour}
        onclick={() => (choices.end = node.key === choices.end?.key ? undefined : node)}
      >
        <title>{node.name}: {plural(node.messages, 'message')}</title>
      </circle>
    {/each}
    {#each placeNames(picture.lit) as { x, y, node } (node.key)}
      <text {x} {y}>{node.name}</text>
    {/each}
  </svg>
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: clip;
  }
  svg {
    position: absolute;
    width: 100%;
    height: 100%;
  }
  line,
  circle {
    fill: transparent;
    stroke: transparent;
    stroke-width: 5;
    cursor: pointer;
  }
  .bare line {
    stroke: var(--colour);
    stroke-width: 2;
  }
  .bare circle {
    fill: var(--colour);
  }
  line:hover,
  circle:hover,
  .chosen {
    stroke: var(--ink);
    stroke-width: 2;
  }
  line:hover {
    stroke-opacity: 0.5;
    stroke-width: 5;
  }
  text {
    fill: var(--ink);
    stroke: var(--surface);
    stroke-width: 3;
    paint-order: stroke;
    font-size: var(--text-tiny);
    text-anchor: middle;
    pointer-events: none;
  }
</style>
