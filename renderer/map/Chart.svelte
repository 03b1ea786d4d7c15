<script lang="ts">
  import type { Snippet } from 'svelte';
  import {
    boundsOf,
    convexHull,
    insidePolygon,
    paddedPath,
    type Point,
    project as toPixel,
  } from '../../app/drawing/geometry.ts';
  import { project } from '../state/project.svelte.ts';
  import { selection } from '../state/selection.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import type { SceneIndex, Mask } from './scene-index.ts';
  import type { Camera } from './camera.svelte.ts';
  import MapCounts from './MapCounts.svelte';
  import type { Colouring } from './colouring.ts';
  import type { Focus } from './focus.svelte.ts';
  import GraphLayer from './GraphLayer.svelte';
  import ClusterShapes from './ClusterShapes.svelte';
  import Outline from './Outline.svelte';
  import { pick } from './picking.ts';
  import { composePicture } from './picture.ts';
  import { preferences } from './preferences.svelte.ts';
  import { followVisibleItems } from './visible-items.svelte.ts';
  import { placeMapLabels, type Target } from './labels.ts';
  import MapLabels from './MapLabels.svelte';
  import Pane from './Pane.svelte';
  import Tooltip from './Tooltip.svelte';
  import { type Viewport, visiblePart } from './viewport.ts';
  import type { Unfold } from '../families/folded.ts';

  /** The map itself: ground, documents and links, then names, each a layer over the last. */
  interface Props {
    sceneIndex: SceneIndex;
    camera: Camera;
    focus: Focus;
    colouring: Colouring;
    passing: Mask | undefined;
    /** What the side panel points at. */
    unfold: Unfold;
    previewed: Target | undefined;
    lassoing: boolean;
    /** Stands under the map, and is given the place where the camera last came to rest. */
    below: Snippet<[Viewport]>;
  }

  let {
    sceneIndex,
    camera,
    focus,
    colouring,
    passing,
    unfold,
    previewed,
    lassoing = $bindable(),
    below,
  }: Props = $props();

  /** Smaller dots are only a texture, unless they are few or stand out. */
  const PICKABLE_RADIUS = 5;
  const FEW_DOTS = 300;

  let hasWebGl = $state(true);
  let hover = $state.raw<{ target: Target; pixel: Point }>();

  const selected = $derived(selection.size > 0 ? sceneIndex.maskOf(selection.ids) : undefined);
  const stressed = $derived(focus.stressed ?? selected);
  // svelte-ignore state_referenced_locally (the screen makes a new chart for each scene index and camera)
  const visibleItems = followVisibleItems(sceneIndex, camera, () => ({ passing, stressed }));
  const { people: pinned, hyperedge } = $derived(focus.neighbourhood);
  const projection = $derived(camera.projection);
  const here = $derived(sceneIndex.placeOf(view.document));

  const chosen = $derived(focus.node);
  const chosenTopic = $derived(sceneIndex.targetOf(view.topic));
  const standsOut = $derived(
    (passing ?? stressed) !== undefined &&
      visibleItems.dots.strong.length <= FEW_DOTS &&
      chosen?.kind !== 'cluster',
  );
  // From close up, a cluster's ties would seem to start at one of its subclusters.
  const links = $derived(
    chosen?.kind === 'cluster' && visibleItems.rest.isClose ? [] : focus.neighbourhood.links,
  );

  const mapLabelRequest = $derived({
    clusterLayout: sceneIndex.scene,
    nameOf: (cluster: number) => project.clusterName(cluster),
    nameOfTopic: (topic: number) => project.topics.get(topic)?.name,
    pinned,
    here,
  });
  const { mapLabels, marks } = $derived(
    placeMapLabels({
      ...mapLabelRequest,
      viewport: camera.viewport,
      people: preferences.showsPeople && pinned.length === 0 && !here ? visibleItems.people : [],
      documents: visibleItems.titles,
    }),
  );
  const sketch = $derived.by(() => {
    const { rest, dots } = visibleItems;
    const names = standsOut
      ? undefined
      : placeMapLabels({ ...mapLabelRequest, viewport: rest }).mapLabels.map(({ box }) => box);
    const subject = { sceneIndex, dots, links, colouring, selected, names };
    return { viewport: rest, compose: () => composePicture(subject, rest) };
  });
  const lit = $derived.by(() => {
    const mask = stressed ?? passing;
    return mask && sceneIndex.countByCluster(mask);
  });
  const isFaded = (cluster: number): boolean => lit?.get(cluster) === 0;

  const isFadedName = (target: Target): boolean =>
    (target.kind === 'cluster' && isFaded(target.id)) ||
    (target.kind === 'subcluster' && isFaded(sceneIndex.scene.subclusters[target.index].cluster));

  function targetAt(pixel: Point): Target | undefined {
    const { strong, faint, strongRadius: radius } = visibleItems.dots;
    const isLegible = visibleItems.rest.isClose || radius >= PICKABLE_RADIUS;
    const rows = isLegible ? [...faint, ...strong] : standsOut ? strong : [];
    const drawn = hasWebGl ? { rows, links } : { rows: [], links: [] };
    return pick(pixel, {
      sceneIndex,
      viewport: camera.viewport,
      marks,
      mapLabels,
      radius,
      dotsStandOut: standsOut,
      ...drawn,
    });
  }

  function point(pixel: Point | undefined): void {
    const target = pixel && targetAt(pixel);
    hover = pixel && target && { target, pixel };
  }

  function choose(pixel: Point, event: MouseEvent): void {
    const target = targetAt(pixel);
    hover = undefined;
    if (target?.kind === 'document' && (event.ctrlKey || event.metaKey || event.shiftKey))
      selection.toggle(target.id, unfold([target.id]));
    else focus.choose(target);
  }

  function open(): void {
    if (chosen ?? focus.listing) focus.zoom();
    else camera.zoomBy(2);
  }

  function lasso(loop: Point[], event: MouseEvent): void {
    const { left, top, right, bottom } = boundsOf(loop);
    const { x, y } = sceneIndex.scene.documents;
    const isInside = insidePolygon(loop);
    const isNear = (row: number): boolean =>
      x[row] >= left && x[row] <= right && y[row] >= top && y[row] <= bottom;
    const ids = sceneIndex.idsWhere(
      (row) => passing?.[row] !== 0 && isNear(row) && isInside(sceneIndex.pointAt(row)),
    );
    if (event.ctrlKey || event.metaKey) selection.add(unfold(ids));
    else selection.set(unfold(ids));
    lassoing = false;
    focus.choose(undefined);
    if (selection.size > 0) focus.list({ title: 'Selected area', filter: { documents: selection.ids } });
  }

  function step(by: number): void {
    const { clusters } = sceneIndex.scene;
    const current = clusters.findIndex(({ id }) => id === view.cluster);
    const next = current < 0 ? (by > 0 ? 0 : -1) : (current + by) % clusters.length;
    const cluster = clusters.at(next);
    if (!cluster) return;
    focus.choose({ kind: 'cluster', id: cluster.id });
    if (visibleItems.rest.isClose) open();
  }

  const keys = {
    n: () => step(1),
    p: () => step(-1),
    Enter: open,
    Escape: () => {
      if (lassoing) lassoing = false;
      else if (chosen ?? focus.listing) focus.stepBack();
      else if (selection.size > 0) selection.clear();
      else camera.showAll();
    },
  };
</script>

<Pane
  {camera}
  {lassoing}
  {keys}
  isOverTarget={hover !== undefined}
  onhover={point}
  onchoose={choose}
  onopen={open}
  onlasso={lasso}
>
  {#if camera.width > 0}
    {const rings = $derived({ sceneIndex, projection, dotRadius: visibleItems.dots.strongRadius })}
    {const pointedAt = $derived(hover?.target ?? previewed)}
    <svg aria-hidden="true">
      <ClusterShapes
        clusterLayout={sceneIndex.scene}
        {projection}
        visible={visiblePart(camera.viewport)}
        grey={colouring.by !== 'cluster'}
        {isFaded}
      />
    </svg>
    {#if hasWebGl && visibleItems.rest.width > 0}
      <GraphLayer {sketch} {projection} onunavailable={() => (hasWebGl = false)} />
    {/if}
    <svg aria-hidden="true">
      {#if hyperedge}
        <path
          class="hyperedge"
          d={paddedPath(convexHull(hyperedge.map((end) => toPixel(end, projection))), 15)}
        />
      {/if}
      {#if pointedAt}<Outline {...rings} target={pointedAt} />{/if}
      {#if chosenTopic}<Outline {...rings} target={chosenTopic} isChosen />{/if}
      {#if chosen}<Outline {...rings} target={chosen} isChosen />{/if}
      <MapLabels {mapLabels} {marks} isFaded={isFadedName} />
    </svg>
    {#if hover}<Tooltip {sceneIndex} {...hover} pane={camera} />{/if}
  {/if}
</Pane>
<MapCounts
  {hasWebGl}
  dots={visibleItems.dots}
  {marks}
  peopleInView={preferences.showsPeople ? visibleItems.peopleInView : 0}
  neighbourhood={focus.neighbourhood}
/>
{@render below(visibleItems.rest)}

<style>
  .hyperedge {
    fill: var(--accent);
    fill-opacity: 0.1;
    stroke: var(--accent);
    stroke-width: 1.25;
  }
</style>
