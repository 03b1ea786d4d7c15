import type { LayoutInput } from '../../../../app/analysis/layout/layout.ts';
import { zeros } from '../../../../app/numeric/dense.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { fromEntries } from '../../../../app/numeric/sparse.ts';

const THEMES = 2;
const THEME_WORDS = 6;

/**
 * Clusters 1 and 2 are alike, as are 3 and 4, and so on. Each has two themes with words of their own, and
 * every fifth document also has a large share of another cluster, `second`.
 */
export function plant(sizes: number[], seed = 1) {
  const random = createRandom(seed);
  const k = sizes.length;
  const assigned = Int32Array.from(sizes.flatMap((size, column) => Array<number>(size).fill(column + 1)));
  const words = Array.from({ length: k * THEMES * THEME_WORDS }, (_, word) => {
    const theme = Math.floor(word / THEME_WORDS);
    return `cluster${Math.floor(theme / THEMES) + 1}-theme${theme % THEMES}-${word % THEME_WORDS}`;
  });
  const H = zeros(assigned.length, k);
  const second = new Int32Array(assigned.length);
  const [entryRows, entryWords]: number[][] = [[], []];
  assigned.forEach((cluster, row) => {
    H.values[row * k + cluster - 1] = 1;
    if (row % 5 === 0 && k > 1) {
      second[row] = ((cluster + randomInteger(random, k - 1)) % k) + 1;
      H.values[row * k + second[row] - 1] = 0.7;
    }
    for (let word = 0; word < 5; word++) {
      entryRows.push(row);
      entryWords.push(
        ((cluster - 1) * THEMES + (row % THEMES)) * THEME_WORDS + randomInteger(random, THEME_WORDS),
      );
    }
  });
  const W = zeros(2 * k, k);
  for (let column = 0; column < k; column++) {
    W.values[column * k + column] = 1;
    W.values[(k + (column >> 1)) * k + column] = 1;
  }
  const input: LayoutInput = {
    ids: assigned.map((_, row) => 10 + 2 * row),
    assigned,
    H,
    W,
    divisions: { counts: fromEntries(assigned.length, words.length, entryRows, entryWords), words },
    seed,
  };
  return { input, second, rowOf: (id: number) => (id - 10) / 2 };
}
