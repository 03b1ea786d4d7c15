import { select } from 'd3-selection';
import { type D3ZoomEvent, zoom, ZoomTransform } from 'd3-zoom';
import type { Attachment } from 'svelte/attachments';
import type { Camera } from './camera.svelte.ts';

/** In pixels: a press that moves no further is a click. */
export const CLICK_DISTANCE = 4;

interface Options {
  /** Whether a drag from this press moves the map. */
  pans: (press: MouseEvent | TouchEvent) => boolean;
  onmove: () => void;
  onend: () => void;
}

/** Moves the camera by drag, wheel and pinch. */
export function panZoom(camera: Camera, { pans, onmove, onend }: Options): Attachment<HTMLElement> {
  return (element) => {
    const target = select(element);
    const behaviour = zoom<HTMLElement, unknown>()
      .filter((event: MouseEvent | TouchEvent) => {
        // Keys, flights and resizing move the camera too, so each gesture starts from where it is.
        const { scale, x, y } = camera.projection;
        target.property('__zoom', new ZoomTransform(scale, x, y));
        behaviour.scaleExtent(camera.scaleExtent);
        return event.type === 'wheel' || (!('button' in event && event.button !== 0) && pans(event));
      })
      .clickDistance(CLICK_DISTANCE)
      // A pinch on a touchpad arrives as small steps with Ctrl.
      .wheelDelta(
        ({ ctrlKey, deltaY }: WheelEvent) => -deltaY * (ctrlKey && Math.abs(deltaY) < 50 ? 0.017 : 0.0043),
      )
      .on('zoom', ({ transform: { k, x, y } }: D3ZoomEvent<HTMLElement, unknown>) => {
        camera.jumpTo({ scale: k, x, y });
        onmove();
      })
      .on('end', onend);
    target.call(behaviour).on('dblclick.zoom', null);
    return () => void target.on('.zoom', null);
  };
}
