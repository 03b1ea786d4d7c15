<script lang="ts">
  import { UNASSIGNED } from '../../app/protocol/filter.ts';
  import { type Box, boundsOf, paddedPath, type Projection } from '../../app/drawing/geometry.ts';
  import type { ClusterLayout, Subcluster } from '../../app/protocol/map.ts';
  import { project } from '../state/project.svelte.ts';

  /** The clusters and their subclusters, for an SVG. `grey` leaves all colour to what is drawn on top. */
  interface Props {
    clusterLayout: ClusterLayout;
    projection: Projection;
    /** What is in view. With it, the matters there are drawn from close up. */
    visible?: Box;
    grey?: boolean;
    isFaded?: (cluster: number) => boolean;
  }

  const { clusterLayout, projection, visible, grey = false, isFaded }: Props = $props();
  const patches = $derived(
    new Map(
      [...Map.groupBy(clusterLayout.subclusters, ({ cluster }) => cluster)].map(([cluster, parts]) => [
        cluster,
        parts.map((part) => ({ part, box: boundsOf(part.outline), path: paddedPath(part.outline, 0.55) })),
      ]),
    ),
  );
  const bordersOf = ({ matters = [] }: Subcluster): string =>
    matters.map(({ outline }) => paddedPath(outline, 0.2)).join('');
  const isInView = ({ box }: { box: Box }): boolean =>
    visible !== undefined &&
    box.right + 1 >= visible.left &&
    box.left - 1 <= visible.right &&
    box.bottom + 1 >= visible.top &&
    box.top - 1 <= visible.bottom;
  /** In pixels between neighbouring documents. From further away, the matters would only be noise. */
  const MATTERS_SCALE = 8;
  const showsMatters = $derived(visible !== undefined && projection.scale >= MATTERS_SCALE);
</script>

<g transform="translate({projection.x} {projection.y}) scale({projection.scale})">
  {#each clusterLayout.clusters as { id, x, y, radius } (id)}
    <g style:--colour={project.clusterColour(grey ? UNASSIGNED : id)} class={{ grey, faded: isFaded?.(id) }}>
      <circle cx={x} cy={y} r={radius} />
      <!-- A path that reaches into the pane is drawn whole on every frame, so from close up each topic has its own. -->
      {#if showsMatters}
        {#each patches.get(id)?.filter(isInView) ?? [] as { part, path } (part)}
          <path d={path} />
          <path class="matters" d={bordersOf(part)} />
        {/each}
      {:else}
        <path
          d={patches
            .get(id)
            ?.map(({ path }) => path)
            .join('')}
        />
      {/if}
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
