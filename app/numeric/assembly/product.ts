import { multiplyAdd, VECTOR } from './simd';

/** The widest part of a row that stays in registers. */
const PANEL: usize = 10 * VECTOR;
/** Of wider rows, so many take their turns at each panel, while what they read is still in cache. */
const SEGMENTS_TOGETHER: usize = 4;

/**
 * out += scale · A · B for one strip of a sparse A, laid out as ../strips.ts describes. Items are entries, and
 * a segment belongs to the range that holds its first entry, so no two ranges write to the same row.
 */
export function addProduct(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  out: usize,
  scale: f32,
  B: usize,
  segments: usize,
  starts: usize,
  rows: usize,
  columns: usize,
  values: usize,
): void {
  const last = firstSegmentFrom(to, starts, segments);
  for (let first = firstSegmentFrom(from, starts, segments), count: usize = 0; first < last; first += count) {
    count = min(last - first, pitch > PANEL ? SEGMENTS_TOGETHER : last);
    const start = starts + first * 4;
    const row = rows + first * 4;
    for (let panel: usize = 0; panel < pitch; panel += PANEL) {
      const y = out + panel;
      const x = B + panel;
      const n = (pitch - panel) / VECTOR;
      if (n >= 10) inline.always(addPanel(10, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 9) inline.always(addPanel(9, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 8) inline.always(addPanel(8, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 7) inline.always(addPanel(7, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 6) inline.always(addPanel(6, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 5) inline.always(addPanel(5, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 4) inline.always(addPanel(4, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 3) inline.always(addPanel(3, y, scale, x, pitch, count, start, row, columns, values));
      else if (n == 2) inline.always(addPanel(2, y, scale, x, pitch, count, start, row, columns, values));
      else inline.always(addPanel(1, y, scale, x, pitch, count, start, row, columns, values));
    }
  }
}

function firstSegmentFrom(entry: usize, starts: usize, segments: usize): usize {
  let low: usize = 0;
  let high = segments;
  while (low < high) {
    const middle = (low + high) / 2;
    if (load<u32>(starts + middle * 4) < entry) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `vectors` is a constant once inlined, so the tests on it vanish. */
function addPanel(
  vectors: i32,
  out: usize,
  scale: f32,
  source: usize,
  pitch: usize,
  count: usize,
  starts: usize,
  rows: usize,
  columns: usize,
  values: usize,
): void {
  const lanes = f32x4.splat(scale);
  let column = columns + 2 * load<u32>(starts);
  let value = values + 4 * load<u32>(starts);
  for (let segment: usize = 0; segment < 4 * count; segment += 4) {
    const stop = values + 4 * load<u32>(starts + segment, 4);
    const target = out + load<u32>(rows + segment) * pitch;
    const zero = f32x4.splat(0);
    let sum0 = zero,
      sum1 = zero,
      sum2 = zero,
      sum3 = zero,
      sum4 = zero,
      sum5 = zero,
      sum6 = zero,
      sum7 = zero,
      sum8 = zero,
      sum9 = zero;
    do {
      const row = source + <usize>load<u16>(column) * pitch;
      const weight = v128.load32_splat(value);
      sum0 = multiplyAdd(weight, v128.load(row), sum0);
      if (vectors > 1) sum1 = multiplyAdd(weight, v128.load(row, 16), sum1);
      if (vectors > 2) sum2 = multiplyAdd(weight, v128.load(row, 32), sum2);
      if (vectors > 3) sum3 = multiplyAdd(weight, v128.load(row, 48), sum3);
      if (vectors > 4) sum4 = multiplyAdd(weight, v128.load(row, 64), sum4);
      if (vectors > 5) sum5 = multiplyAdd(weight, v128.load(row, 80), sum5);
      if (vectors > 6) sum6 = multiplyAdd(weight, v128.load(row, 96), sum6);
      if (vectors > 7) sum7 = multiplyAdd(weight, v128.load(row, 112), sum7);
      if (vectors > 8) sum8 = multiplyAdd(weight, v128.load(row, 128), sum8);
      if (vectors > 9) sum9 = multiplyAdd(weight, v128.load(row, 144), sum9);
      column += 2;
      value += 4;
    } while (value < stop);
    addScaled(target, lanes, sum0);
    if (vectors > 1) addScaled(target + 16, lanes, sum1);
    if (vectors > 2) addScaled(target + 32, lanes, sum2);
    if (vectors > 3) addScaled(target + 48, lanes, sum3);
    if (vectors > 4) addScaled(target + 64, lanes, sum4);
    if (vectors > 5) addScaled(target + 80, lanes, sum5);
    if (vectors > 6) addScaled(target + 96, lanes, sum6);
    if (vectors > 7) addScaled(target + 112, lanes, sum7);
    if (vectors > 8) addScaled(target + 128, lanes, sum8);
    if (vectors > 9) addScaled(target + 144, lanes, sum9);
  }
}

function addScaled(target: usize, scale: v128, values: v128): void {
  v128.store(target, multiplyAdd(scale, values, v128.load(target)));
}
