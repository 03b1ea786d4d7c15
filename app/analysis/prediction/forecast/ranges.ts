// Split conformal intervals, by group of size (Mondrian), so that they hold for small and large series alike.

import { type DenseMatrix, total } from '../../../numeric/dense.ts';
import type { NumberTargets, Window } from '../examples.ts';
import { conformalMargin, countUpTo, type ErrorSizes } from '../node-predictions.ts';

/** How far off forecasts were on validation. */
export interface Ranges {
  /** Is added to every spread, since a series that stood still may yet move. */
  leastSpread: number;
  /** By ascending spread. The last takes all that are larger too. Errors are absolute, in spreads, ascending. */
  groups: { mostSpread: number; errors: Float32Array }[];
}

/** Where groups end, as shares of the windows. Sizes have a long tail, and the largest series are the ones that get read. */
const GROUP_ENDS = [0.2, 0.4, 0.6, 0.8, 0.95, 0.99, 1];
const FEWEST_ERRORS = 50;
/** Of the mean spread. */
const LEAST_SPREAD = 0.05;

/** The outputs, raised where they would put a series below zero that has never been there. */
export function withinFloors(outputs: DenseMatrix, windows: Window[]): DenseMatrix {
  const values = outputs.values.map((output, row) => {
    const { floor, last, scale } = windows[row];
    return Math.max(output, (floor - last) / scale);
  });
  return { ...outputs, values };
}

/** In the series' own units. */
export function absoluteErrors({ values }: DenseMatrix, targets: NumberTargets): Float64Array {
  return targets.scales.map((scale, row) => scale * Math.abs(values[row] - targets.values[row]));
}

/** What the error grows with: how much the series has lately moved, and how high the forecast stands in it. */
function spreadOf({ values }: Window, forecast: number): number {
  const changes = values.subarray(1).map((value, step) => Math.abs(value - values[step]));
  return total(changes) / Math.max(1, changes.length) + Math.abs(forecast - Math.min(...values)) / 2;
}

export function fitRanges(outputs: DenseMatrix, targets: NumberTargets, windows: Window[]): Ranges {
  const errors = absoluteErrors(outputs, targets);
  const spreads = windows.map((own, row) => spreadOf(own, own.last + own.scale * outputs.values[row]));
  const leastSpread = (LEAST_SPREAD * total(spreads)) / spreads.length || 1;
  const rows = [...spreads.keys()].sort((left, right) => spreads[left] - spreads[right]);

  const groups: Ranges['groups'] = [];
  let start = 0;
  for (const share of GROUP_ENDS) {
    const mostSpread = spreads[rows[Math.ceil(share * rows.length) - 1]];
    const end = rows.findLastIndex((row) => spreads[row] <= mostSpread) + 1;
    if (share < 1 && Math.min(end - start, rows.length - end) < FEWEST_ERRORS) continue;
    const own = Float32Array.from(
      rows.slice(start, end),
      (row) => errors[row] / (spreads[row] + leastSpread),
    );
    groups.push({ mostSpread, errors: own.sort() });
    start = end;
  }
  return { leastSpread, groups };
}

/**
 * Half the width of a forecast's interval, its median error, and the chance that it is off by no more than the
 * tolerance. A model that was saved without `ranges` has one group, in the windows' scales.
 */
export function rangeOf(
  window: Window,
  forecast: number,
  overall: ErrorSizes,
  ranges?: Ranges,
): { margin: number; typicalError: number; confidence: number } {
  const spread = spreadOf(window, forecast);
  const { errors } =
    ranges?.groups.find(({ mostSpread }) => spread <= mostSpread) ?? ranges?.groups.at(-1) ?? overall;
  const unit = ranges ? spread + ranges.leastSpread : window.scale;
  return {
    margin: unit * conformalMargin(errors),
    typicalError: unit * errors[errors.length >> 1],
    confidence: countUpTo(errors, overall.tolerance / unit) / (errors.length + 1),
  };
}
