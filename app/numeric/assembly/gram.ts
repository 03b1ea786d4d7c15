import { addWidened, multiplyAdd, VECTOR } from './simd';

/** Sums stay in f32 for this many rows, which also fit the first-level cache. */
const BATCH_ROWS: usize = 96;

/** The upper triangle of YᵀY, as f64 in `slot`. Items are rows. */
export function gram(from: usize, to: usize, slot: usize, pitch: usize, Y: usize): void {
  const width = pitch / 4;
  memory.fill(slot, 0, width * width * 8);
  for (let row = from; row < to; row += BATCH_ROWS) {
    const start = Y + row * pitch;
    const end = Y + min(row + BATCH_ROWS, to) * pitch;
    for (let left: usize = 0; left < pitch; left += VECTOR) {
      for (let right = left; right < pitch; right += 2 * VECTOR) {
        const sums = slot + 2 * (left * width + right);
        if (right + VECTOR < pitch)
          inline.always(addOuterProducts(true, sums, start + left, start + right, end, pitch));
        else inline.always(addOuterProducts(false, sums, start + left, start + right, end, pitch));
      }
    }
  }
}

/** Four columns at `left` times four at `right`, or eight if `wide`, which is a constant once inlined. */
function addOuterProducts(
  wide: bool,
  sums: usize,
  left: usize,
  right: usize,
  end: usize,
  pitch: usize,
): void {
  const zero = f32x4.splat(0);
  let near0 = zero,
    near1 = zero,
    near2 = zero,
    near3 = zero,
    far0 = zero,
    far1 = zero,
    far2 = zero,
    far3 = zero;
  do {
    const near = v128.load(right);
    const far = wide ? v128.load(right, 16) : zero;
    let value = v128.load32_splat(left);
    near0 = multiplyAdd(value, near, near0);
    if (wide) far0 = multiplyAdd(value, far, far0);
    value = v128.load32_splat(left, 4);
    near1 = multiplyAdd(value, near, near1);
    if (wide) far1 = multiplyAdd(value, far, far1);
    value = v128.load32_splat(left, 8);
    near2 = multiplyAdd(value, near, near2);
    if (wide) far2 = multiplyAdd(value, far, far2);
    value = v128.load32_splat(left, 12);
    near3 = multiplyAdd(value, near, near3);
    if (wide) far3 = multiplyAdd(value, far, far3);
    left += pitch;
    right += pitch;
  } while (left < end);
  addFourRows(sums, 2 * pitch, near0, near1, near2, near3);
  if (wide) addFourRows(sums + 2 * VECTOR, 2 * pitch, far0, far1, far2, far3);
}

function addFourRows(sums: usize, pitch: usize, row0: v128, row1: v128, row2: v128, row3: v128): void {
  addWidened(sums, row0);
  addWidened(sums + pitch, row1);
  addWidened(sums + 2 * pitch, row2);
  addWidened(sums + 3 * pitch, row3);
}
