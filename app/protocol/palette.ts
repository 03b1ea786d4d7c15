import { UNASSIGNED } from './filter.ts';

/**
 * Each colour is as far as can be from those before it, also for readers who lack red or green cones, and
 * shows on light and dark grounds. No palette tells fifty things apart, so a cluster's number goes with it.
 */
// prettier-ignore
const CATEGORIES = [
  '#3b78d8', '#e8912d', '#1f9e89', '#c8453c', '#8ec3f0', '#8a4fa8', '#d9c54a', '#e58bb0', '#4d7a35', '#7fd1b9',
  '#9a6a3a', '#9d8cf0', '#2d7089', '#f0a98a', '#b03a72', '#94b447', '#5a55c9', '#45b1d6', '#b98d1f', '#c9a7de',
];

export const NO_CATEGORY = '#9a9da3';

/** For the item at `index` of any list of categories, such as labels or models. */
export function categoryColour(index: number): string {
  return CATEGORIES[index % CATEGORIES.length];
}

export function clusterColour(cluster: number | null): string {
  return cluster === null || cluster === UNASSIGNED ? NO_CATEGORY : categoryColour(cluster - 1);
}

/** From low to high, for dates and confidences: viridis without its darkest end. */
export const RAMP = ['#4b4a9b', '#33699e', '#238a96', '#27a884', '#6cc35c', '#d4cf2a'];
