import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { hals, type NnlsSolver, pivoting } from '../../../app/numeric/nnls.ts';
import { createRandom, randomNormal } from '../../../app/numeric/random.ts';
import { Workspace } from '../../../app/numeric/workspace.ts';
import {
  descendRows,
  expectClose,
  flip,
  mix,
  randomRows,
  type Rows,
  rowsOf,
  sumOf,
  tabulate,
  times,
  toBlock,
} from './naive.ts';

const SEEDED = { seed: 5, numRuns: 60 };

/** The normal equations of min ‖b − Cy‖ for several b, and a start. */
const problems = fc
  .record({
    k: fc.integer({ min: 1, max: 24 }),
    rows: fc.integer({ min: 1, max: 40 }),
    seed: fc.nat(),
    signed: fc.boolean(),
  })
  .map(({ k, rows, seed, signed }) => {
    const random = createRandom(seed);
    const C = tabulate(k + 5, k, () => (signed ? randomNormal(random) : random()));
    const B = tabulate(rows, k + 5, () => randomNormal(random) + 0.3);
    const R = times(B, C).map((row) => row.map(Math.fround));
    return { Q: times(flip(C), C), R, Y: randomRows(rows, k, random, 0.5) };
  });

function solving(solver: NnlsSolver) {
  const workspace = new Workspace();
  onTestFinished(() => workspace[Symbol.dispose]());
  return (Q: Rows, R: Rows, start: Rows) => {
    using _scope = workspace.scope();
    const Y = toBlock(workspace, start);
    solver(Float64Array.from(Q.flat()), toBlock(workspace, R), Y);
    return rowsOf(Y);
  };
}

function expectOptimal(Q: Rows, R: Rows, Y: Rows) {
  const slopes = mix(1, times(Y, Q), -1, R).flat();
  const slack = 1e-4 * Math.max(...R.flat().map(Math.abs));
  expect(Math.min(...Y.flat())).toBeGreaterThanOrEqual(0);
  expect(Math.min(...slopes)).toBeGreaterThanOrEqual(-slack);
  const free = Y.flat().map((value, at) => (value > 0 ? Math.abs(slopes[at]) : 0));
  expect(Math.max(...free)).toBeLessThanOrEqual(slack);
}

test('pivoting meets the conditions of a minimum from any start', () => {
  const solve = solving(pivoting);
  fc.assert(
    fc.property(problems, ({ Q, R, Y }) => expectOptimal(Q, R, solve(Q, R, Y))),
    SEEDED,
  );
});

test('HALS makes the sweeps of naive coordinate descent, and so never rises', () => {
  const solve = solving(hals(2));
  const objective = (Q: Rows, R: Rows, Y: Rows) =>
    sumOf(times(Y, Q).flatMap((row, at) => row.map((value, j) => (value / 2 - R[at][j]) * Y[at][j])));
  fc.assert(
    fc.property(problems, ({ Q, R, Y }) => {
      const solved = solve(Q, R, Y);
      expectClose(solved, descendRows(Q, R, Y, 2), 1e-4);
      expect(objective(Q, R, solved)).toBeLessThanOrEqual(objective(Q, R, Y));
    }),
    SEEDED,
  );
});

test.each([
  ['pivoting', pivoting],
  ['HALS', hals(300)],
])('%s finds a minimum where one topic has died and two are twins', (_, solver) => {
  const random = createRandom(1);
  const C = randomRows(12, 2, random).map(([first, second]) => [first, 0, second, first]);
  const [Q, R] = [times(flip(C), C), times(randomRows(20, 12, random), C)];
  const Y = solving(solver)(Q, R, randomRows(20, 4, random));
  expectOptimal(Q, R, Y);
  expect(flip(Y)[1]).toEqual(Array(20).fill(0));
});
