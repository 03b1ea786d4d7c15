<script lang="ts">
  import type { Attachment } from 'svelte/attachments';
  import type { Projection } from '../../app/protocol/geometry.ts';
  import type { Painter, Picture } from './painter.ts';

  /** Documents and links, by Sigma. While the camera moves, the last picture is only shifted and scaled. */
  interface Props {
    picture: Picture;
    /** The one that the picture was made for, and the present one. */
    drawnAt: Projection;
    projection: Projection;
    onunavailable: () => void;
  }

  const { picture, drawnAt, projection, onunavailable }: Props = $props();

  /** A context that is lost again and again would otherwise keep the window busy for ever. */
  const MOST_QUICK_LOSSES = 3;
  const QUICK_MS = 10_000;
  const RECOVERY_MS = 400;

  let painter = $state.raw<Painter>();
  let painted = $state(0);
  const zoom = $derived(projection.scale / drawnAt.scale);

  const keepPainter: Attachment<HTMLElement> = (container) => {
    let timer: number;
    let isGone = false;
    let losses: number[] = [];

    function stop(): void {
      painter?.dispose();
      painter = undefined;
      painted = 0;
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

  $effect(() => {
    if (!painter) return;
    painter.paint(picture);
    painted = picture.dots.length;
  });
</script>

<div
  data-dots={painted}
  style:width="{picture.width}px"
  style:height="{picture.height}px"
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
