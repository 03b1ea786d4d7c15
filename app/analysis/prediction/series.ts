import { type DenseMatrix, rowOf, zeros } from '../../numeric/dense.ts';
import { SparseBuilder } from '../../numeric/sparse.ts';
import {
  type LinkGraph,
  allNodes,
  type Nodes,
  type NumberTargets,
  type Sequences,
  type Window,
} from './examples.ts';
import { repeatGraph } from './links.ts';

/** Among the features for linear models. */
export const CONSTANT_COLUMN = 0;

const WINDOW_STEPS = 14;
const STEP_WIDTH = 4;
/** Of the typical change. Without it, a series that stood still would make its next move look enormous. */
const SCALE_FLOOR = 0.3;
const MOST_CUTS = 100;
const WINDOWS = { fewest: 2500, most: 30_000 };

/** The root mean square of all changes from step to step but each series' last, which may be a test value. */
export function typicalChange(series: Float64Array[]): number {
  const squares = series
    .filter(({ length }) => length > 2)
    .map((values) => meanSquareChange(values.subarray(0, -1)));
  return Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / squares.length) || 1;
}

/** 1, 2, …: every earlier step is one more example. The later half is used, or more if that gives few. */
export function trainingCuts(series: Float64Array[]): number[] {
  const longest = series.reduce((most, { length }) => Math.max(most, length), 0);
  const wanted = Math.min(
    Math.max(longest / 2, WINDOWS.fewest / series.length),
    WINDOWS.most / series.length,
  );
  const count = Math.max(1, Math.min(Math.floor(wanted), longest - 1, MOST_CUTS));
  return Array.from({ length: count }, (_, index) => index + 1);
}

/**
 * A node for each cut and series, cut by cut. It sees the series without its last `cut` values, and its target
 * is the first of those, so a cut of 0 asks for the future. Links join the nodes of one cut only.
 */
export function seriesWindows(
  series: Float64Array[],
  graph: LinkGraph,
  cuts: number[],
  typical: number,
): { nodes: Nodes; targets: NumberTargets; windows: Window[] } {
  const firstNegatives = series.map((values) => values.findIndex((value) => value < 0));
  const windows = cuts.flatMap((cut) =>
    series.map((values, at) => windowOf(values, cut, typical, firstNegatives[at])),
  );
  const next = cuts.flatMap((cut) =>
    series.map((values) => (cut > 0 && cut < values.length ? values[values.length - cut] : NaN)),
  );
  return {
    windows,
    nodes: {
      features: lagFeatures(windows, typical),
      graph: repeatGraph(graph, cuts.length),
      stepWidth: STEP_WIDTH,
      sequences: (nodes) => sequencesOf(Array.from(nodes, (node) => stepsOf(windows[node], typical))),
    },
    targets: {
      kind: 'numbers',
      values: Float32Array.from(windows, ({ last, scale }, node) => (next[node] - last) / scale),
      offsets: Float64Array.from(windows, ({ last }) => last),
      scales: Float64Array.from(windows, ({ scale }) => scale),
    },
  };
}

/** For each node of `seriesWindows`, the number of its series or of its cut. */
export function windowGroups(seriesCount: number, cutCount: number, by: 'series' | 'cut'): Int32Array {
  return allNodes(seriesCount * cutCount).map((node) =>
    by === 'series' ? node % seriesCount : Math.floor(node / seriesCount),
  );
}

function windowOf(series: Float64Array, cut: number, typical: number, firstNegative: number): Window {
  const end = series.length - cut;
  const values = end > 0 ? series.subarray(Math.max(0, end - WINDOW_STEPS), end) : Float64Array.of(0);
  const scale = Math.sqrt(meanSquareChange(values) + (SCALE_FLOOR * typical) ** 2);
  const floor = firstNegative >= 0 && firstNegative < end ? -Infinity : 0;
  return { values, last: values[values.length - 1], scale, cut, floor };
}

function meanSquareChange(values: Float64Array): number {
  let sum = 0;
  for (let step = 1; step < values.length; step++) sum += (values[step] - values[step - 1]) ** 2;
  return sum / Math.max(1, values.length - 1);
}

/** Its distance from the last value, its change, its level, and a constant, since the paper's GRU has no bias. */
function stepsOf({ values, last, scale }: Window, typical: number): DenseMatrix {
  const steps = zeros(values.length, STEP_WIDTH);
  values.forEach((value, step) => {
    const change = step > 0 ? value - values[step - 1] : 0;
    rowOf(steps, step).set([(value - last) / scale, change / scale, levelOf(value, typical), 1]);
  });
  return steps;
}

function levelOf(value: number, typical: number): number {
  return Math.asinh(value / typical) / 4;
}

function sequencesOf(parts: DenseMatrix[]): Sequences {
  const offsets = new Int32Array(parts.length + 1);
  parts.forEach(({ rows }, index) => (offsets[index + 1] = offsets[index] + rows));
  const steps = zeros(offsets[parts.length], STEP_WIDTH);
  parts.forEach(({ values }, index) => steps.values.set(values, offsets[index] * STEP_WIDTH));
  return { offsets, steps };
}

/** A constant, the level, and each earlier value's distance from the last, newest first. */
function lagFeatures(windows: Window[], typical: number): Nodes['features'] {
  const builder = new SparseBuilder();
  for (const { values, last, scale } of windows) {
    builder.add(CONSTANT_COLUMN, 1);
    builder.add(1, levelOf(last, typical));
    for (let lag = 1; lag < values.length; lag++)
      builder.add(1 + lag, (values[values.length - 1 - lag] - last) / scale);
    builder.endRow();
  }
  return builder.build(1 + WINDOW_STEPS);
}
