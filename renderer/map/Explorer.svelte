<script lang="ts">
  import { untrack } from 'svelte';
  import { unpackBits } from '../../app/drawing/bits.ts';
  import { boundsOf, contains } from '../../app/drawing/geometry.ts';
  import type { MapScene } from '../../app/protocol/map.ts';
  import type { Topic } from '../../app/protocol/topics.ts';
  import Reader from '../reader/Reader.svelte';
  import { call } from '../state/bridge.svelte.ts';
  import { project } from '../state/project.svelte.ts';
  import { DOCUMENT_AREAS, query } from '../state/query.svelte.ts';
  import { shell } from '../state/shell.svelte.ts';
  import { view } from '../state/view.svelte.ts';
  import Callout from '../ui/Callout.svelte';
  import { SceneIndex } from './scene-index.ts';
  import { Camera } from './camera.svelte.ts';
  import Chart from './Chart.svelte';
  import { colourByCluster, colourByValues } from './colouring.ts';
  import Contents from './Contents.svelte';
  import { followFocus, onMap } from './focus.svelte.ts';
  import Legend from './Legend.svelte';
  import Listed from './Listed.svelte';
  import OverTime from './OverTime.svelte';
  import { visiblePart } from './viewport.ts';
  import { preferences } from './preferences.svelte.ts';
  import type { Target } from './labels.ts';
  import Toolbar from './Toolbar.svelte';
  import { findUnfold, NOTHING_FOLDED } from '../families/folded.ts';

  /** The chart and its side panel, for one scene that never changes. */
  const { scene }: { scene: MapScene } = $props();

  const sceneIndex = new SceneIndex(untrack(() => scene));
  const { run, clusters } = sceneIndex.scene;
  const map = `${shell.project ?? ''} ${run}`;
  const camera = new Camera(
    boundsOf(clusters),
    preferences.left?.map === map ? preferences.left.cameraState : undefined,
  );

  let panel: HTMLElement;
  let lassoing = $state(false);
  let previewed = $state.raw<Target>();

  const found = query(DOCUMENT_AREAS, () => {
    const folds = project.unit === 'family';
    if (!view.filtered && !project.overview?.setAside && !folds) return null;
    const filter = folds ? onMap(sceneIndex, view.filter) : view.filter;
    return Promise.all([call('map.passing', { run, filter: project.inUnit(filter) }), findUnfold(filter)]);
  });
  const passing = $derived(found.value && unpackBits(found.value[0], sceneIndex.size));
  const unfold = $derived(found.value?.[1] ?? NOTHING_FOLDED);
  const focus = followFocus(sceneIndex, camera, () => passing);

  const offered = $derived({
    cluster: true,
    label: project.labels.length > 0,
    prediction: Boolean(project.overview?.model),
    confidence: Boolean(project.overview?.model) && !project.overview?.isTagModel,
    date: typeof project.overview?.earliest === 'number',
  });
  const colourBy = $derived(offered[preferences.colourBy] ? preferences.colourBy : 'cluster');
  const shaded = query(['labels', 'models'], () => {
    const shading = colourBy;
    if (shading === 'cluster') return null;
    return call('map.values', { run, shading }).then((values) => ({ shading, values }));
  });
  const colouring = $derived(
    shaded.value
      ? colourByValues(
          shaded.value.shading,
          shaded.value.values,
          project.labels.map(({ value }) => value),
          shell.scheme,
        )
      : colourByCluster(sceneIndex.scene, (id) => project.clusterColour(id)),
  );

  $effect(() => {
    preferences.left = { map, cameraState: camera.cameraState };
  });

  // A document that is opened from a list comes into view.
  $effect(() => {
    const place = sceneIndex.placeOf(view.document);
    untrack(() => {
      if (place && camera.width > 0 && !contains(visiblePart(camera.viewport), place.x, place.y))
        camera.centreOn(place);
    });
  });

  $effect(() => {
    if (view.topic !== null) untrack(focus.zoom);
  });

  function chooseTopic({ id, parent }: Topic): void {
    if (parent === null) chooseFromList({ kind: 'cluster', id });
    else {
      view.go({ cluster: null, topic: id, person: null, document: null });
      panel.focus();
    }
  }

  function chooseFromList(target: Target): void {
    focus.choose(target);
    // The entry is about to leave the page, and would take the keyboard's focus with it.
    panel.focus();
    camera.showAll();
  }
</script>

<div class="chart">
  <Toolbar {camera} {colourBy} {offered} bind:lassoing onzoom={focus.stressed && focus.zoom} />
  {#if colouring.by !== 'cluster'}{#key colouring.by}<Legend
        {sceneIndex}
        {colouring}
        {passing}
        {focus}
      />{/key}{/if}
  {#if found.error ?? shaded.error}<Callout tone="error">{found.error ?? shaded.error}</Callout>{/if}
  <Chart {sceneIndex} {camera} {focus} {colouring} {passing} {unfold} {previewed} bind:lassoing>
    {#snippet below(rest)}
      {#if preferences.showsTime && offered.date}
        <OverTime {sceneIndex} {rest} ontopic={chooseTopic} onpreview={(target) => (previewed = target)} />
      {/if}
    {/snippet}
  </Chart>
</div>
<aside aria-label="Behind the map" tabindex="-1" bind:this={panel}>
  {#if focus.listing}
    <Listed {focus} listing={focus.listing} ontopic={chooseTopic} />
  {:else if view.document === null}
    <Contents
      {sceneIndex}
      {passing}
      onchoose={chooseFromList}
      ontopic={chooseTopic}
      onpreview={(target) => (previewed = target)}
    />
  {/if}
  {#if view.document !== null}<Reader id={view.document} />{/if}
</aside>

<style>
  .chart,
  aside {
    display: flex;
    flex-direction: column;
  }
  .chart {
    flex: 1;
    min-width: 0;
  }
  aside {
    flex: none;
    width: clamp(340px, 31vw, 520px);
    border-left: 1px solid var(--line);
    outline: none;
  }
</style>
