// Hierarchical alternating least squares (Cichocki and Phan 2009): coordinate descent on yQyᵀ/2 − ryᵀ, y ≥ 0,
// for every row y of Y. Tiles of 32 rows are transposed, so that the lanes of a vector are independent rows.

import { multiplyAdd, nonNegative, VECTOR } from './simd';

const TILE_ROWS: usize = 32;
/** Bytes in one column of a transposed tile. */
const LINE: usize = TILE_ROWS * 4;

/**
 * `steps` is k × k f32: −Q[j][l] / Q[j][j] off the diagonal, and 1 / Q[j][j] on it.
 * Items are rows, and `slot` holds two tiles.
 */
export function hals(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  Y: usize,
  R: usize,
  steps: usize,
  k: usize,
  sweeps: i32,
): void {
  const tileY = slot;
  const tileR = slot + TILE_ROWS * pitch;
  for (let at = from * pitch; at < to * pitch; at += TILE_ROWS * pitch) {
    transpose(Y + at, pitch, tileY, LINE);
    transpose(R + at, pitch, tileR, LINE);
    for (let sweep = 0; sweep < sweeps; sweep++) {
      for (let j: usize = 0; j < k; j++) {
        // With r in the place of y[j], the update is one plain sum over all columns.
        copyLine(tileR + j * LINE, tileY + j * LINE);
        updateColumn(tileY + j * LINE, tileY, tileY + k * LINE, steps + j * k * 4);
      }
    }
    transpose(tileY, LINE, Y + at, pitch);
  }
}

function updateColumn(column: usize, line: usize, end: usize, step: usize): void {
  const zero = f32x4.splat(0);
  let sum0 = zero,
    sum1 = zero,
    sum2 = zero,
    sum3 = zero,
    sum4 = zero,
    sum5 = zero,
    sum6 = zero,
    sum7 = zero;
  do {
    const weight = v128.load32_splat(step);
    sum0 = multiplyAdd(weight, v128.load(line), sum0);
    sum1 = multiplyAdd(weight, v128.load(line, 16), sum1);
    sum2 = multiplyAdd(weight, v128.load(line, 32), sum2);
    sum3 = multiplyAdd(weight, v128.load(line, 48), sum3);
    sum4 = multiplyAdd(weight, v128.load(line, 64), sum4);
    sum5 = multiplyAdd(weight, v128.load(line, 80), sum5);
    sum6 = multiplyAdd(weight, v128.load(line, 96), sum6);
    sum7 = multiplyAdd(weight, v128.load(line, 112), sum7);
    step += 4;
    line += LINE;
  } while (line < end);
  v128.store(column, nonNegative(sum0));
  v128.store(column, nonNegative(sum1), 16);
  v128.store(column, nonNegative(sum2), 32);
  v128.store(column, nonNegative(sum3), 48);
  v128.store(column, nonNegative(sum4), 64);
  v128.store(column, nonNegative(sum5), 80);
  v128.store(column, nonNegative(sum6), 96);
  v128.store(column, nonNegative(sum7), 112);
}

function copyLine(source: usize, target: usize): void {
  for (let at: usize = 0; at < LINE; at += VECTOR) v128.store(target + at, v128.load(source + at));
}

/** Each matrix is as wide as its pitch, and as tall as the other is wide. */
function transpose(source: usize, sourcePitch: usize, target: usize, targetPitch: usize): void {
  for (let row: usize = 0; row < targetPitch / 4; row += 4) {
    for (let column: usize = 0; column < sourcePitch / 4; column += 4) {
      inline.always(
        transposeFour(
          source + row * sourcePitch + column * 4,
          sourcePitch,
          target + column * targetPitch + row * 4,
          targetPitch,
        ),
      );
    }
  }
}

function transposeFour(source: usize, sourcePitch: usize, target: usize, targetPitch: usize): void {
  const row0 = v128.load(source);
  const row1 = v128.load(source + sourcePitch);
  const row2 = v128.load(source + 2 * sourcePitch);
  const row3 = v128.load(source + 3 * sourcePitch);
  const topLeft = v128.shuffle<f32>(row0, row1, 0, 4, 1, 5);
  const topRight = v128.shuffle<f32>(row0, row1, 2, 6, 3, 7);
  const bottomLeft = v128.shuffle<f32>(row2, row3, 0, 4, 1, 5);
  const bottomRight = v128.shuffle<f32>(row2, row3, 2, 6, 3, 7);
  v128.store(target, v128.shuffle<i64>(topLeft, bottomLeft, 0, 2));
  v128.store(target + targetPitch, v128.shuffle<i64>(topLeft, bottomLeft, 1, 3));
  v128.store(target + 2 * targetPitch, v128.shuffle<i64>(topRight, bottomRight, 0, 2));
  v128.store(target + 3 * targetPitch, v128.shuffle<i64>(topRight, bottomRight, 1, 3));
}
