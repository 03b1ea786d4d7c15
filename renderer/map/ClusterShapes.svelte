<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { paddedPath, type Projection } from '../../app/drawing/geometry.ts';
  import type { ClusterLayout } from '../../app/protocol/map.ts';
  import { clusterColour } from '../../app/drawing/palette.ts';
  import { shell } from '../state/shell.svelte.ts';

  /** The clusters and their subclusters, for an SVG. `grey` leaves all colour to what is drawn on top. */
  interface Props {
    clusterLayout: ClusterLayout;
    projection: Projection;
    grey?: boolean;
    isFaded?: (cluster: number) => boolean;
  }

  const { clusterLayout, projection, grey = false, isFaded }: Props = $props();
  const subclusters = $derived(Map.groupBy(clusterLayout.subclusters, ({ cluster }) => cluster));
  const outlineOf = (cluster: number): string =>
    (subclusters.get(cluster) ?? []).map(({ outline }) => paddedPath(outline, 0.55)).join('');
  const bordersOf = (cluster: number): string =>
    (subclusters.get(cluster) ?? [])
      .flatMap(({ matters = [] }) => matters.map(({ outline }) => paddedPath(outline, 0.2)))
      .join('');
  /** In pixels between neighbouring documents. From further away, the matters would only be noise. */
  const MATTERS_SCALE = 8;
  const showsMatters = $derived(projection.scale >= MATTERS_SCALE);
</script>

<g transform="translate({projection.x} {projection.y}) scale({projection.scale})">
  {#each clusterLayout.clusters as { id, x, y, radius } (id)}
    <g
      style:--colour={clusterColour(grey ? UNASSIGNED : id, shell.scheme)}
      class={{ grey, faded: isFaded?.(id) }}
    >
      <circle cx={x} cy={y} r={radius} />
      <path d={outlineOf(id)} />
      {#if showsMatters}<path class="matters" d={bordersOf(id)} />{/if}
    </g>
  {/each}
</g>

<style>
  g {
    --strength: 1;
  }
  .grey {
    --strength: 1.6;
  }
  .faded {
    --strength: 0.55;
  }
  circle {
    fill: color-mix(in srgb, var(--colour) calc(6% * var(--strength)), var(--sunken));
    stroke: color-mix(in srgb, var(--colour) calc(38% * var(--strength)), var(--sunken));
    vector-effect: non-scaling-stroke;
  }
  path {
    fill: color-mix(in srgb, var(--colour) calc(15% * var(--strength)), var(--sunken));
  }
  .matters {
    fill: color-mix(in srgb, var(--colour) calc(24% * var(--strength)), var(--sunken));
  }
</style>
