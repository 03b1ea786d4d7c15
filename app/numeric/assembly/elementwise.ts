// Items are rows.

import { addWidened, multiplyAdd, nonNegative, VECTOR } from './simd';

export function clear(from: usize, to: usize, slot: usize, pitch: usize, out: usize): void {
  memory.fill(out + from * pitch, 0, (to - from) * pitch);
}

/** out = a · A + b · B */
export function combine(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  out: usize,
  a: f32,
  A: usize,
  b: f32,
  B: usize,
): void {
  const aLanes = f32x4.splat(a);
  const bLanes = f32x4.splat(b);
  for (let at = from * pitch; at < to * pitch; at += VECTOR) {
    v128.store(out + at, multiplyAdd(aLanes, v128.load(A + at), f32x4.mul(bLanes, v128.load(B + at))));
  }
}

/** (Y, previous) = (max(0, Y + momentum · (Y − previous)), Y) */
export function extrapolate(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  Y: usize,
  previous: usize,
  momentum: f32,
): void {
  const lanes = f32x4.splat(momentum);
  for (let at = from * pitch; at < to * pitch; at += VECTOR) {
    const current = v128.load(Y + at);
    v128.store(
      Y + at,
      nonNegative(multiplyAdd(lanes, f32x4.sub(current, v128.load(previous + at)), current)),
    );
    v128.store(previous + at, current);
  }
}

/** `scales` is one row. */
export function scaleColumns(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  Y: usize,
  scales: usize,
): void {
  for (let row = Y + from * pitch; row < Y + to * pitch; row += pitch) {
    for (let at: usize = 0; at < pitch; at += VECTOR) {
      v128.store(row + at, f32x4.mul(v128.load(row + at), v128.load(scales + at)));
    }
  }
}

/** The inner product of each column of A with the same column of B, as one row of f64 in `slot`. */
export function innerProduct(from: usize, to: usize, slot: usize, pitch: usize, A: usize, B: usize): void {
  memory.fill(slot, 0, 2 * pitch);
  const tileBytes = 32 * pitch;
  for (let tile = from * pitch; tile < to * pitch; tile += tileBytes) {
    for (let column: usize = 0; column < pitch; column += VECTOR) {
      let sum = f32x4.splat(0);
      for (let at = tile + column; at < tile + tileBytes; at += pitch) {
        sum = multiplyAdd(v128.load(A + at), v128.load(B + at), sum);
      }
      addWidened(slot + 2 * column, sum);
    }
  }
}
