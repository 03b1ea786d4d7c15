<script lang="ts">
  import { paddedPath, project, type Projection } from '../../app/drawing/geometry.ts';
  import type { Atlas } from './atlas.ts';
  import type { Target } from './signs.ts';

  /** A ring around one thing on the map, for an SVG. */
  interface Props {
    atlas: Atlas;
    target: Target;
    projection: Projection;
    dotRadius: number;
    isChosen?: boolean;
  }

  const { atlas, target, projection, dotRadius, isChosen = false }: Props = $props();

  const path = $derived.by(() => {
    const around = (points: Parameters<typeof paddedPath>[0], margin: number): string =>
      paddedPath(
        points.map((point) => project(point, projection)),
        margin,
      );
    if (target.kind === 'link') return around([target.link.from, target.link.to], target.link.width / 2 + 2);
    if (target.kind === 'person') return around([target.person], 10);
    if (target.kind === 'district')
      return around(atlas.scene.districts[target.index].outline, 0.55 * projection.scale);
    if (target.kind === 'document') {
      const place = atlas.placeOf(target.id);
      return place && around([place], dotRadius + 3.5);
    }
    const cluster = atlas.cluster(target.id);
    return cluster && around([cluster], cluster.radius * projection.scale);
  });
</script>

<path d={path} class={{ chosen: isChosen }} />

<style>
  path {
    fill: none;
    stroke: var(--muted);
    stroke-width: 1.25;
  }
  .chosen {
    stroke: var(--ink);
    stroke-width: 1.75;
  }
</style>
