import type { CameraState } from './camera.svelte.ts';
import type { ColourBy } from './colouring.ts';

interface Preferences {
  colourBy: ColourBy;
  showsPeople: boolean;
  showsTime: boolean;
  /** Where the camera was, and over which project's run. */
  left?: { map: string; cameraState: CameraState };
}

/** Outlives the screen, so that the map is as it was left after a visit to another. */
export const preferences: Preferences = $state({ colourBy: 'cluster', showsPeople: true, showsTime: false });
