<script lang="ts">
  import { boundsOf, fitInto, project as toPixel } from '../../app/drawing/geometry.ts';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { query } from '../state/query.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import { SceneIndex } from './scene-index.ts';
  import ClusterShapes from './ClusterShapes.svelte';
  import Pending from './Pending.svelte';
  import { pick } from './picking.ts';
  import { requestScene } from './scene.svelte.ts';
  import { showOnMap } from './show.ts';
  import { placeMapLabels } from './labels.ts';
  import MapLabels from './MapLabels.svelte';

  /** A small map with a new text's place on it. It takes the width that it is given, and needs no WebGL. */
  interface Props {
    run: number;
    /** The text's row of H. */
    memberships: number[];
    /** Documents to mark as well, such as the best suggestions. */
    documents?: readonly number[] | Int32Array;
  }

  const { run, memberships, documents = [] }: Props = $props();
  const PIN_RADIUS = 7;
  const DOT_RADIUS = 3;
  /** With more clusters, only those that hold one of the documents are named. */
  const MOST_NAMED = 12;

  let width = $state(0);
  const request = requestScene(() => run);
  const sceneIndex = $derived(request.scene && new SceneIndex(request.scene));
  const placed = query([], () => (sceneIndex ? call('map.place', { run, memberships }) : null));
  const place = $derived(placed.value);

  const sheet = $derived.by(() => {
    if (!sceneIndex || width === 0) return undefined;
    const height = Math.round(0.84 * width);
    const projection = fitInto(boundsOf(sceneIndex.scene.clusters), {
      left: 2,
      top: 2,
      right: width - 2,
      bottom: height - 2,
    });
    const viewport = { projection, width, height, isClose: false };
    const pin = place && toPixel(place, projection);
    const rows = Array.from(documents, sceneIndex.rowOf).filter((row) => row >= 0);
    const lit = new Set([place?.cluster, ...rows.map((row) => sceneIndex.clusterAt(row))]);
    // The caption names the draft's own cluster, where a name would lie under the dots.
    const isFew = sceneIndex.scene.clusters.length <= MOST_NAMED;
    const named = sceneIndex.scene.clusters.filter(
      ({ id }) => id !== place?.cluster && (isFew || lit.has(id)),
    );
    const { mapLabels } = placeMapLabels({
      clusterLayout: { ...sceneIndex.scene, clusters: named },
      viewport,
      nameOf: (cluster) => project.clusterName(cluster),
      here: place ?? undefined,
    });
    return { sceneIndex, viewport, pin, rows, lit, mapLabels };
  });

  function open({ clientX, clientY, currentTarget }: MouseEvent & { currentTarget: Element }): void {
    if (!sheet) return;
    const { left, top } = currentTarget.getBoundingClientRect();
    const pixel = { x: clientX - left, y: clientY - top };
    const target = pick(pixel, { ...sheet, marks: [], links: [], radius: DOT_RADIUS, dotsStandOut: true });
    if (target?.kind === 'document') view.read(target.id);
    else if (target?.kind === 'cluster') showOnMap({ cluster: target.id });
  }
</script>

<figure bind:clientWidth={width}>
  {#if sheet}
    {const { sceneIndex, pin, rows, lit, mapLabels } = $derived(sheet)}
    {const { projection, height } = $derived(sheet.viewport)}
    <!-- svelte-ignore a11y_click_events_have_key_events, a11y_no_noninteractive_element_interactions (the caption and the list of suggestions lead to the same places) -->
    <svg role="img" aria-label="The draft's place on the map" {width} {height} onclick={open}>
      <ClusterShapes clusterLayout={sceneIndex.scene} {projection} isFaded={(cluster) => !lit.has(cluster)} />
      {#each rows as row (row)}
        {const { x, y } = $derived(toPixel(sceneIndex.pointAt(row), projection))}
        <circle class="dot" cx={x} cy={y} r={DOT_RADIUS} />
      {/each}
      <MapLabels {mapLabels} isFaded={(target) => target.kind === 'cluster' && !lit.has(target.id)} />
      {#if pin}
        <circle class="glow" cx={pin.x} cy={pin.y} r={2 * PIN_RADIUS} />
        <circle class="pin" cx={pin.x} cy={pin.y} r={PIN_RADIUS} />
      {/if}
    </svg>
    <figcaption class="small muted">
      {#if place}
        <i></i>The draft falls in
        <button class="link" onclick={() => showOnMap({ cluster: place.cluster })}>
          {project.clusterName(place.cluster)}
        </button>
      {:else if place === null}
        The draft has too little in common with any cluster to be placed.
      {:else}
        {placed.error}
      {/if}
    </figcaption>
  {:else}
    <Pending {request} />
  {/if}
</figure>

<style>
  svg {
    display: block;
    margin-bottom: 6px;
    cursor: pointer;
  }
  figure {
    overflow: hidden;
  }
  .dot {
    fill: var(--ink-soft);
    stroke: var(--surface);
  }
  .glow {
    fill: var(--danger);
    fill-opacity: 0.18;
  }
  .pin {
    fill: var(--danger);
    stroke: var(--surface);
    stroke-width: 2.5;
  }
  i {
    display: inline-block;
    width: 9px;
    height: 9px;
    margin-right: 6px;
    border-radius: 50%;
    background: var(--danger);
  }
</style>
