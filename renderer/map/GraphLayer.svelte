<script lang="ts">
  import { untrack } from 'svelte';
  import type { Attachment } from 'svelte/attachments';
  import type { Projection } from '../../app/drawing/geometry.ts';
  import { answersShown } from '../state/bridge.svelte.ts';
  import type { Viewport } from './viewport.ts';
  import type { Painter, Picture } from './painter.ts';

  /** Documents and links, by Sigma. While the camera moves, the last picture is only shifted and scaled. */
  interface Props {
    /** What is to be drawn, and for which viewport. Composing is slow, so it waits until the painting. */
    sketch: { viewport: Pick<Viewport, 'projection'>; compose: () => Picture };
    /** The camera's present one. */
    projection: Projection;
    onunavailable: () => void;
  }

  const { sketch, projection, onunavailable }: Props = $props();

  /** A context that is lost again and again would otherwise keep the window busy for ever. */
  const MOST_QUICK_LOSSES = 3;
  const QUICK_MS = 10_000;
  const RECOVERY_MS = 400;
  /** A click changes the picture in several steps, and its list should not wait behind any of them. */
  const LIST_FIRST_MS = 60;

  let painter = $state.raw<Painter>();
  let layer: HTMLElement;
  let painted = $state.raw<{ viewport: Props['sketch']['viewport']; dots: number }>();
  const drawnAt = $derived((painted ?? sketch).viewport.projection);
  const zoom = $derived(projection.scale / drawnAt.scale);

  const keepPainter: Attachment<HTMLElement> = (container) => {
    let timer: number;
    let isGone = false;
    let losses: number[] = [];

    function stop(): void {
      painter?.dispose();
      painter = undefined;
      painted = undefined;
    }

    function recover(): void {
      stop();
      losses = [...losses.filter((time) => performance.now() - time < QUICK_MS), performance.now()];
      if (losses.length > MOST_QUICK_LOSSES) onunavailable();
      else timer = window.setTimeout(() => void start(), RECOVERY_MS * losses.length);
    }

    async function start(): Promise<void> {
      const { createPainter } = await import('./painter.ts');
      try {
        if (!isGone) painter = createPainter(container, recover);
      } catch {
        container.replaceChildren();
        // Right after a loss, the graphics process may simply not be back yet.
        if (losses.length > 0) recover();
        else onunavailable();
      }
    }

    // Starting WebGL takes a while, so the clusters and their names go on screen first.
    timer = window.setTimeout(() => void start(), 30);
    return () => {
      isGone = true;
      clearTimeout(timer);
      stop();
    };
  };

  function paint({ viewport, compose }: Props['sketch']): void {
    const picture = compose();
    // Sigma takes its size from the element, at once.
    Object.assign(layer.style, { width: `${picture.width}px`, height: `${picture.height}px` });
    painter?.paint(picture);
    painted = { viewport, dots: picture.dots.length };
  }

  $effect(() => {
    if (!painter) return undefined;
    const next = sketch;
    const isInPlace = untrack(() => painted?.viewport) === next.viewport;
    let isStale = false;
    async function paintInTurn(): Promise<void> {
      if (isInPlace) await answersShown();
      if (!isStale) paint(next);
    }
    const timer = setTimeout(() => void paintInTurn(), isInPlace ? LIST_FIRST_MS : 0);
    return () => {
      isStale = true;
      clearTimeout(timer);
    };
  });
</script>

<div
  bind:this={layer}
  data-dots={painted?.dots ?? 0}
  style:transform="translate({projection.x - drawnAt.x * zoom}px, {projection.y - drawnAt.y * zoom}px) scale({zoom})"
  {@attach keepPainter}
></div>

<style>
  div {
    position: absolute;
    isolation: isolate;
    transform-origin: 0 0;
    pointer-events: none;
  }
  /* Every layer costs a full pass of the software compositor. */
  div :global(canvas:not(.sigma-nodes, .sigma-edges)) {
    display: none;
  }
  div :global(.sigma-edges) {
    z-index: 1;
  }
</style>
