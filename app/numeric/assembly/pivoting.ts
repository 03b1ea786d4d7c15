// Block principal pivoting (Kim and Park 2011): the exact minimum of yQyᵀ/2 − ryᵀ, y ≥ 0, for every row y of Y,
// starting from the row's present support. Q is k × k f64 and positive definite.

/** Full exchanges allowed without progress, before single ones, which cannot cycle, take over. */
const PATIENCE = 3;
/** Rounding alone could keep a variable going in and out. */
const MAX_EXCHANGES_PER_VARIABLE: usize = 100;

function get(array: usize, index: usize): f64 {
  return load<f64>(array + index * 8);
}

function set(array: usize, index: usize, value: f64): void {
  store<f64>(array + index * 8, value);
}

function dot(left: usize, right: usize, length: usize): f64 {
  let sum: f64 = 0;
  for (let index: usize = 0; index < length; index++) sum += get(left, index) * get(right, index);
  return sum;
}

/** Items are rows, and `slot` holds k · (k + 5) f64. */
export function pivoting(
  from: usize,
  to: usize,
  slot: usize,
  pitch: usize,
  Y: usize,
  R: usize,
  Q: usize,
  k: usize,
): void {
  const y = slot;
  const isFree = y + k * 8;
  const scratch = isFree + k * 8;
  for (let row = from * pitch; row < to * pitch; row += pitch) {
    for (let j: usize = 0; j < k; j++) store<bool>(isFree + j, load<f32>(Y + row + j * 4) > 0);
    solveRow(y, isFree, scratch, R + row, Q, k);
    for (let j: usize = 0; j < k; j++) store<f32>(Y + row + j * 4, <f32>max(0, get(y, j)));
  }
}

function solveRow(y: usize, isFree: usize, scratch: usize, r: usize, Q: usize, k: usize): void {
  let largest: f64 = 0;
  for (let j: usize = 0; j < k; j++) largest = max(largest, <f64>abs(load<f32>(r + j * 4)));
  const wrong = scratch;
  let fewest = k + 1;
  let patience = PATIENCE;
  for (let round: usize = 0; round < MAX_EXCHANGES_PER_VARIABLE * k; round++) {
    solveFree(y, isFree, scratch + k * 8, r, Q, k);
    let count: usize = 0;
    for (let j: usize = 0; j < k; j++) {
      const isWrong = load<bool>(isFree + j)
        ? get(y, j) < 0
        : dot(Q + j * k * 8, y, k) - load<f32>(r + j * 4) < -1e-11 * largest;
      if (isWrong) store<usize>(wrong + 4 * count++, j);
    }
    if (count == 0) return;
    patience = count < fewest ? PATIENCE : patience - 1;
    fewest = min(fewest, count);
    for (let index = patience < 0 ? count - 1 : 0; index < count; index++) {
      const flag = isFree + load<usize>(wrong + 4 * index);
      store<bool>(flag, !load<bool>(flag));
    }
  }
}

/** Solves Q y = r on the free variables by Cholesky, LLᵀ, and sets the others to zero. */
function solveFree(y: usize, isFree: usize, scratch: usize, r: usize, Q: usize, k: usize): void {
  const free = scratch;
  const z = free + k * 8;
  const L = z + k * 8;
  let size: usize = 0;
  for (let j: usize = 0; j < k; j++) {
    set(y, j, 0);
    if (!load<bool>(isFree + j)) continue;
    // One more row of L, whose diagonal is kept inverted, and of the solution of L z = r.
    const row = L + size * k * 8;
    for (let column: usize = 0; column < size; column++) {
      const above = L + column * k * 8;
      const entry = get(Q, j * k + load<usize>(free + 4 * column));
      set(row, column, (entry - dot(row, above, column)) * get(above, column));
    }
    const diagonal = get(Q, j * k + j);
    set(row, size, 1 / sqrt(max(diagonal - dot(row, row, size), 1e-14 * diagonal)));
    set(z, size, (load<f32>(r + j * 4) - dot(row, z, size)) * get(row, size));
    store<usize>(free + 4 * size++, j);
  }
  while (size-- > 0) {
    const row = L + size * k * 8;
    const value = get(z, size) * get(row, size);
    set(y, load<usize>(free + 4 * size), value);
    for (let column: usize = 0; column < size; column++)
      set(z, column, get(z, column) - value * get(row, column));
  }
}
