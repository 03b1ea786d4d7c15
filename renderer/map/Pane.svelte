<script lang="ts">
  import type { Snippet } from 'svelte';
  import { distance, type Point, unproject } from '../../app/drawing/geometry.ts';
  import { shortcutKey } from '../ui/keyboard.ts';
  import type { Camera } from './camera.svelte.ts';
  import { CLICK_DISTANCE, panZoom } from './pan-zoom.ts';

  /** Turns the pointer and the keyboard into moves of the camera and into what the analyst means. */
  interface Props {
    camera: Camera;
    /** Whether a drag draws a loop even without Shift. */
    lassoing: boolean;
    isOverTarget: boolean;
    onhover: (pixel: Point | undefined) => void;
    onchoose: (pixel: Point, event: MouseEvent) => void;
    onopen: () => void;
    /** The loop is in the map's own coordinates. */
    onlasso: (loop: Point[], event: MouseEvent) => void;
    /** By `shortcutKey`. */
    keys: Partial<Record<string, () => void>>;
    children: Snippet;
  }

  const { camera, lassoing, isOverTarget, onhover, onchoose, onopen, onlasso, keys, children }: Props =
    $props();

  const KEY_STEP = 70;
  const CAMERA_KEYS: Props['keys'] = {
    ArrowLeft: () => camera.pan(KEY_STEP, 0),
    ArrowRight: () => camera.pan(-KEY_STEP, 0),
    ArrowUp: () => camera.pan(0, KEY_STEP),
    ArrowDown: () => camera.pan(0, -KEY_STEP),
    '+': () => camera.zoomBy(1.6),
    '=': () => camera.zoomBy(1.6),
    '-': () => camera.zoomBy(1 / 1.6),
    '0': () => camera.showAll(),
  };

  let pane: HTMLElement;
  let wasLassoed = false;
  let isMoving = $state(false);
  let loop = $state.raw<Point[]>();

  const drawsLoop = ({ shiftKey }: MouseEvent | TouchEvent): boolean => lassoing || shiftKey;
  const gestures = $derived(
    panZoom(camera, {
      pans: (event) => !drawsLoop(event),
      onmove() {
        isMoving = true;
        onhover(undefined);
      },
      onend: () => (isMoving = false),
    }),
  );

  function pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = pane.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary || !drawsLoop(event)) return;
    pane.setPointerCapture(event.pointerId);
    loop = [pixelOf(event)];
  }

  function move(event: PointerEvent): void {
    const pixel = pixelOf(event);
    if (event.buttons === 0) onhover(pixel);
    else if (loop && event.isPrimary && (loop.length > 1 || distance(pixel, loop[0]) > CLICK_DISTANCE)) {
      loop = [...loop, pixel];
      onhover(undefined);
    }
  }

  function release(event: PointerEvent): void {
    const drawn = loop?.map((pixel) => unproject(pixel, camera.projection)) ?? [];
    loop = undefined;
    wasLassoed = drawn.length > 1;
    if (wasLassoed) onlasso(drawn, event);
  }

  /** The first click of two has chosen, and may have changed what is under the pointer. */
  function click(event: MouseEvent): void {
    if (wasLassoed) return;
    if (event.detail === 2) onopen();
    else onchoose(pixelOf(event), event);
  }

  function type(event: KeyboardEvent): void {
    const action = keys[shortcutKey(event)] ?? CAMERA_KEYS[event.key];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  }
</script>

<!-- svelte-ignore a11y_no_noninteractive_tabindex, a11y_no_noninteractive_element_interactions (an application takes its own keys) -->
<div
  role="application"
  tabindex="0"
  aria-label="Map. Arrow keys move it, plus and minus zoom, and 0 shows all. N and P step through the clusters, and Enter opens one."
  style:cursor={lassoing ? 'crosshair' : isMoving ? 'grabbing' : isOverTarget ? 'pointer' : 'grab'}
  bind:this={pane}
  bind:clientWidth={camera.width}
  bind:clientHeight={camera.height}
  onpointerdown={press}
  onpointermove={move}
  onpointerup={release}
  onpointercancel={() => (loop = undefined)}
  onpointerleave={() => onhover(undefined)}
  onclick={click}
  onkeydown={type}
  {@attach gestures}
>
  {@render children()}
  {#if loop}
    <svg aria-hidden="true"><polygon points={loop.map(({ x, y }) => `${x},${y}`).join(' ')} /></svg>
  {/if}
</div>

<style>
  div {
    position: relative;
    flex: 1;
    min-height: 0;
    overflow: hidden;
    background: var(--sunken);
    outline: none;
    touch-action: none;
    user-select: none;
  }
  div:focus-visible::after {
    content: '';
    position: absolute;
    inset: 0;
    border: 1.5px solid var(--accent);
    pointer-events: none;
  }
  div > :global(svg) {
    position: absolute;
    width: 100%;
    height: 100%;
    pointer-events: none;
  }
  polygon {
    fill: var(--accent);
    fill-opacity: 0.1;
    fill-rule: evenodd;
    stroke: var(--accent);
    stroke-width: 1.5;
    stroke-dasharray: 5 3;
  }
</style>
