<script lang="ts">
  import { paddedPath, project, type Projection } from '../../app/drawing/geometry.ts';
  import type { SceneIndex } from './scene-index.ts';
  import type { Target } from './labels.ts';

  /** A ring around one thing on the map, for an SVG. */
  interface Props {
    sceneIndex: SceneIndex;
    target: Target;
    projection: Projection;
    dotRadius: number;
    isChosen?: boolean;
  }

  const { sceneIndex, target, projection, dotRadius, isChosen = false }: Props = $props();

  const path = $derived.by(() => {
    const around = (points: Parameters<typeof paddedPath>[0], margin: number): string =>
      paddedPath(
        points.map((point) => project(point, projection)),
        margin,
      );
    if (target.kind === 'link') return around([target.link.from, target.link.to], target.link.width / 2 + 2);
    if (target.kind === 'person') return around([target.person], 10);
    if (target.kind === 'subcluster')
      return around(
        (sceneIndex.matterOf(target) ?? sceneIndex.scene.subclusters[target.index]).outline,
        0.55 * projection.scale,
      );
    if (target.kind === 'document') {
      const place = sceneIndex.placeOf(target.id);
      return place && around([place], dotRadius + 3.5);
    }
    const cluster = sceneIndex.cluster(target.id);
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
