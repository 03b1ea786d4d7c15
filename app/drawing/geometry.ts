import { polygonContains, polygonHull } from 'd3-polygon';
import type { Disc, Point } from '../protocol/map.ts';

/** Plane geometry for the map. As on a screen, y grows downwards. */

export type { Disc, Point };

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** From the map to a page or a screen: multiply by `scale`, then add `x` and `y`. */
export interface Projection extends Point {
  scale: number;
}

export function distance(from: Point, to: Point): number {
  return Math.sqrt((to.x - from.x) ** 2 + (to.y - from.y) ** 2);
}

export function project(point: Point, { scale, x, y }: Projection): Point {
  return { x: point.x * scale + x, y: point.y * scale + y };
}

export function unproject(point: Point, { scale, x, y }: Projection): Point {
  return { x: (point.x - x) / scale, y: (point.y - y) / scale };
}

export function boundsOf(shapes: readonly (Point & { radius?: number })[]): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { x, y, radius = 0 } of shapes) {
    box.left = Math.min(box.left, x - radius);
    box.top = Math.min(box.top, y - radius);
    box.right = Math.max(box.right, x + radius);
    box.bottom = Math.max(box.bottom, y + radius);
  }
  return box;
}

export function contains(box: Box, x: number, y: number): boolean {
  return x >= box.left && x <= box.right && y >= box.top && y <= box.bottom;
}

/** Shows `box` as large as it fits in the middle of `frame`. */
export function fitInto(box: Box, frame: Box): Projection {
  const scale = Math.min(
    (frame.right - frame.left) / (box.right - box.left),
    (frame.bottom - frame.top) / (box.bottom - box.top),
  );
  return {
    scale,
    x: (frame.left + frame.right - (box.left + box.right) * scale) / 2,
    y: (frame.top + frame.bottom - (box.top + box.bottom) * scale) / 2,
  };
}

const toPair = ({ x, y }: Point): [number, number] => [x, y];

/** Clockwise on a screen. Fewer than three points are their own hull. */
export function convexHull(points: readonly Point[]): Point[] {
  const hull = polygonHull(points.map(toPair));
  return hull ? hull.reverse().map(([x, y]) => ({ x, y })) : [...points];
}

/** By the even–odd rule, so the polygon may be any loop that a hand draws. */
export function insidePolygon(polygon: readonly Point[]): (point: Point) => boolean {
  const corners = polygon.map(toPair);
  return (point) => corners.length > 2 && polygonContains(corners, toPair(point));
}

/** An SVG path that keeps `margin` away from a result of `convexHull`, with round corners. */
export function paddedPath(hull: readonly Point[], margin: number): string {
  const corners = hull.length === 1 ? [hull[0], { x: hull[0].x + 0.01, y: hull[0].y }] : hull;
  const beside = (point: Point, from: Point, to: Point): string => {
    const scale = margin / (distance(from, to) || 1);
    return `${(point.x + (to.y - from.y) * scale).toFixed(2)} ${(point.y - (to.x - from.x) * scale).toFixed(2)}`;
  };
  const steps = corners.map((corner, index) => {
    const before = corners[(index + corners.length - 1) % corners.length];
    const after = corners[(index + 1) % corners.length];
    const arc = `A${margin} ${margin} 0 0 1 ${beside(corner, corner, after)}`;
    return `${index === 0 ? 'M' : 'L'}${beside(corner, before, corner)}${arc}`;
  });
  return `${steps.join('')}Z`;
}
