/** Bytes in a vector of four f32. */
export const VECTOR: usize = 16;

/** a · b + c */
export function multiplyAdd(a: v128, b: v128, c: v128): v128 {
  if (ASC_FEATURE_RELAXED_SIMD) return f32x4.relaxed_madd(a, b, c);
  return f32x4.add(f32x4.mul(a, b), c);
}

export function nonNegative(values: v128): v128 {
  return f32x4.pmax(f32x4.splat(0), values);
}

/** Adds four f32 to the four f64 at `sums`. */
export function addWidened(sums: usize, values: v128): void {
  const high = v128.shuffle<f32>(values, values, 2, 3, 2, 3);
  v128.store(sums, f64x2.add(v128.load(sums), f64x2.promote_low_f32x4(values)));
  v128.store(sums, f64x2.add(v128.load(sums, 16), f64x2.promote_low_f32x4(high)), 16);
}
