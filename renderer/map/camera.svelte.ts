import { cubicInOut } from 'svelte/easing';
import { prefersReducedMotion, Tween } from 'svelte/motion';
import { type Box, fitInto, type Point, type Projection, unproject } from '../../app/drawing/geometry.ts';
import type { Viewport } from './viewport.ts';

/** The point of the map in the middle of the pane, and the logarithm of the zoom: 0 shows the whole map. */
export interface CameraState extends Point {
  depth: number;
}

const MARGIN = 26;
/** In pixels between neighbouring documents: enough for their titles. */
const LARGEST_SCALE = 110;
/** Keeps a map of a handful of documents from filling the pane with a few blobs. */
const LARGEST_FIT = 28;
const LEAST_DEPTH = -0.25;
const CLOSE_ZOOM = 1.5;
const FLIGHT_MS = 380;

/** Which part of the map is on the pane. It knows nothing of WebGL, so it outlives a lost context. */
export class Camera {
  width = $state(0);
  height = $state(0);
  readonly #bounds: Box;
  readonly #cameraState: Tween<CameraState>;

  constructor(bounds: Box, start?: CameraState) {
    this.#bounds = bounds;
    this.#cameraState = new Tween(start ?? { ...middleOf(bounds), depth: 0 }, { easing: cubicInOut });
  }

  get cameraState(): CameraState {
    return this.#cameraState.target;
  }

  get #zoom(): number {
    return Math.exp(this.#cameraState.current.depth);
  }

  get projection(): Projection {
    const { x, y } = this.#cameraState.current;
    const scale = this.#fit * this.#zoom;
    return { scale, x: this.width / 2 - x * scale, y: this.height / 2 - y * scale };
  }

  get viewport(): Viewport {
    const { projection, width, height } = this;
    return { projection, width, height, isClose: this.#zoom >= CLOSE_ZOOM };
  }

  /** Moves the map by so many pixels. */
  pan(right: number, down: number): void {
    const { x, y, depth } = this.#cameraState.current;
    const { scale } = this.projection;
    this.#move({ x: x - right / scale, y: y - down / scale, depth }, 0);
  }

  /** The least and the greatest scale of a projection. */
  get scaleExtent(): [number, number] {
    return [this.#fit * Math.exp(LEAST_DEPTH), LARGEST_SCALE];
  }

  jumpTo(projection: Projection): void {
    const middle = unproject({ x: this.width / 2, y: this.height / 2 }, projection);
    this.#move({ ...middle, depth: Math.log(projection.scale / this.#fit) }, 0);
  }

  zoomBy(factor: number): void {
    this.#move({ ...this.cameraState, depth: this.cameraState.depth + Math.log(factor) }, FLIGHT_MS / 2);
  }

  show(box: Box): void {
    const scale = Math.min(LARGEST_SCALE / 2.5, this.#scaleFor(box, 2 * MARGIN));
    this.#move({ ...middleOf(box), depth: Math.max(0, Math.log(scale / this.#fit)) }, FLIGHT_MS);
  }

  centreOn({ x, y }: Point): void {
    this.#move({ x, y, depth: this.cameraState.depth }, FLIGHT_MS);
  }

  showAll(): void {
    this.#move({ ...middleOf(this.#bounds), depth: 0 }, FLIGHT_MS);
  }

  get #fit(): number {
    return Math.min(LARGEST_FIT, this.#scaleFor(this.#bounds, MARGIN));
  }

  #scaleFor(box: Box, margin: number): number {
    const [right, bottom] = [this.width, this.height].map((length) => Math.max(1, length - 2 * margin));
    return fitInto(box, { left: 0, top: 0, right, bottom }).scale;
  }

  #allowed(depth: number): number {
    return clamp(depth, LEAST_DEPTH, Math.log(LARGEST_SCALE / this.#fit));
  }

  #move({ x, y, depth }: CameraState, duration: number): void {
    const { left, top, right, bottom } = this.#bounds;
    void this.#cameraState.set(
      { x: clamp(x, left, right), y: clamp(y, top, bottom), depth: this.#allowed(depth) },
      { duration: prefersReducedMotion.current ? 0 : duration },
    );
  }
}

function middleOf({ left, top, right, bottom }: Box): Point {
  return { x: (left + right) / 2, y: (top + bottom) / 2 };
}

export function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}
