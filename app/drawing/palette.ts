import { UNASSIGNED } from '../protocol/filter.ts';

export type Scheme = 'light' | 'dark';

/**
 * Twelve colours that stay apart under protanopia, deuteranopia and tritanopia, each with the same hue in both
 * schemes. Fifty cannot, so they repeat, and a cluster's colour always comes with its name or number.
 */
// prettier-ignore
const CATEGORIES: Record<Scheme, readonly string[]> = {
  light: ['#36719f', '#d96d1c', '#349f75', '#63359b', '#d4ba19', '#d481b6', '#45abef', '#99555d', '#1c6403', '#8c70dc', '#8d1d5f', '#8acc9e'],
  dark: ['#5b80e6', '#eb9c06', '#02af98', '#8d5baf', '#ebe052', '#f1acce', '#42d8ff', '#ee6d6b', '#4c8701', '#a899fe', '#bb4370', '#a7eebc'],
};

/** After viridis. The high end is the one that stands out from the background. */
const RAMP: Record<Scheme, readonly string[]> = {
  light: ['#d9c52b', '#5ab769', '#21918c', '#3b528b', '#440154'],
  dark: ['#5b4aa0', '#3b78a8', '#21a598', '#7ad151', '#fde725'],
};

/** For what is unassigned, unlabelled or undated. */
export const NEUTRAL: Record<Scheme, string> = { light: '#b4b8bf', dark: '#5c626d' };

/** Dull, so that the eye goes to the other clusters, and warmer than what is unassigned. */
const BULK: Record<Scheme, string> = { light: '#a39a88', dark: '#7d7565' };

export const CATEGORY_COLOURS = CATEGORIES.light.length;

/** For labels, predictions and other lists, by position from 0. */
export function categoryColour(index: number, scheme: Scheme): string {
  return CATEGORIES[scheme][index % CATEGORY_COLOURS];
}

export function clusterColour(cluster: number, scheme: Scheme, isBulk = false): string {
  if (isBulk) return BULK[scheme];
  return cluster === UNASSIGNED ? NEUTRAL[scheme] : categoryColour(cluster - 1, scheme);
}

/** `fraction` runs from 0 to 1. */
export function rampColour(fraction: number, scheme: Scheme): string {
  const stops = RAMP[scheme];
  const position = Math.min(1, Math.max(0, fraction)) * (stops.length - 1);
  const stop = Math.min(Math.floor(position), stops.length - 2);
  return mixColours(stops[stop], stops[stop + 1], position - stop);
}

/** Both as `#rrggbb`. A `share` of 0 gives `from`, and 1 gives `to`. */
export function mixColours(from: string, to: string, share: number): string {
  const channels = [1, 3, 5].map((at) => {
    const [start, end] = [from, to].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(start + (end - start) * share);
  });
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}
