import { describe, expect, test } from 'vitest';
import type { Data } from '../../../../app/analysis/clustering/data.ts';
import { descend, type Model } from '../../../../app/analysis/clustering/descent.ts';
import { foldIn } from '../../../../app/analysis/clustering/fold-in.ts';
import { JointNmf } from '../../../../app/analysis/clustering/joint-nmf.ts';
import { LaplacianNmf } from '../../../../app/analysis/clustering/laplacian.ts';
import { laplacianProblem } from '../../../../app/analysis/clustering/laplacian-problem.ts';
import { normaliseGraph } from '../../../../app/analysis/clustering/paper-problem.ts';
import { jointProblem } from '../../../../app/analysis/clustering/problem.ts';
import { reviveCollapsed, startRandomly } from '../../../../app/analysis/clustering/starts.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { Block } from '../../../../app/numeric/block.ts';
import { hals, pivoting } from '../../../../app/numeric/nnls.ts';
import { sparsePair } from '../../../../app/numeric/operator.ts';
import { createRandom } from '../../../../app/numeric/random.ts';
import { StripMatrix } from '../../../../app/numeric/strips.ts';
import { Workspace } from '../../../../app/numeric/workspace.ts';
import {
  descendRows,
  expectClose,
  flip,
  identity,
  mix,
  randomRows,
  type Rows,
  rowsOf,
  squaredNorm,
  sumOf,
  tabulate,
  times,
  toBlock,
  toDense,
  toSparse,
} from '../../numeric/naive.ts';
import { PAPER, plant, settings } from './planted.ts';

const K = 3;
const gram = (A: Rows) => times(flip(A), A);

/** Du 2018's S, formed. */
function similarityOf({ citations, incidence }: Data): Rows {
  if (incidence.rows === 0) {
    const A = rowsOf(citations);
    return A.map((row) => row.map((link, j) => link && link / Math.sqrt(sumOf(row) * sumOf(A[j]))));
  }
  const M = rowsOf(incidence);
  const sizes = flip(M).map(sumOf);
  return gram(M.map((row) => row.map((on, message) => on && on / Math.sqrt(sumOf(row) * sizes[message]))));
}

function history(model: Model, iterations: number): number[] {
  return Array.from({ length: iterations }, () => {
    const explained = model.updateOthers();
    model.updateH();
    return explained;
  });
}

describe.each(['citations', 'people'] as const)('with %s as links', (links) => {
  const { data } = plant([14, 12, 10], { words: 0.5, ties: 0.7, links });

  test("the paper preset follows Du 2018's equations, step by step", () => {
    using workspace = new Workspace();
    const problem = complete(jointProblem(workspace, data, settings(K, PAPER)));
    const [X, S] = [rowsOf(data.text), similarityOf(data)];
    const alpha = squaredNorm(X) / squaredNorm(S);
    const beta = alpha * Math.max(...S.flat());
    expectClose([[problem.details.alpha, problem.details.beta]], [[alpha, beta]]);

    const start = startRandomly(new Block(workspace, X.length, K), createRandom(0), problem.S);
    const model = problem.createModel(start, pivoting);
    const solve = (Q: Rows, R: Rows) => descendRows(Q, R, mix(0, R), 400);
    let H = rowsOf(start);
    for (let iteration = 0; iteration < 8; iteration++) {
      const W = solve(gram(H), times(flip(X), H));
      const G = solve(mix(alpha, gram(H), beta, identity(K)), mix(alpha, times(S, H), beta, H));
      const objective =
        squaredNorm(mix(1, X, -1, times(H, flip(W)))) +
        alpha * squaredNorm(mix(1, S, -1, times(G, flip(H)))) +
        beta * squaredNorm(mix(1, G, -1, H));
      expect(2 * squaredNorm(X) - model.updateOthers()).toBeCloseTo(objective, 3);
      H = solve(
        mix(1, gram(W), 1, mix(alpha, gram(G), beta, identity(K))),
        mix(1, times(X, W), 1, mix(alpha, times(S, G), beta, G)),
      );
      model.updateH();
      expectClose(rowsOf(model.H), H, 1e-4);
    }
  });

  describe.each([
    ['HALS', hals(2)],
    ['pivoting', pivoting],
  ])('%s never raises the objective', (_, solver) => {
    test.each([
      ['the default', jointProblem, {}],
      ['JointNMF', jointProblem, PAPER],
      ['NMF', jointProblem, { ...PAPER, balance: 0 }],
      ['SymNMF', jointProblem, { ...PAPER, balance: 1 }],
      ['the Laplacian form', laplacianProblem, {}],
    ])('of %s', (_name, createProblem, changes) => {
      using workspace = new Workspace();
      const problem = complete(createProblem(workspace, data, settings(K, changes)));
      const H = startRandomly(new Block(workspace, problem.items, K), createRandom(1), problem.S);
      const explained = history(problem.createModel(H, solver), 30);
      const gains = explained.slice(1).map((value, at) => value - explained[at]);
      expect(Math.min(...gains)).toBeGreaterThan(-1e-5 * explained[29]);
      expect(explained[29]).toBeGreaterThan(1.05 * explained[0]);
    });
  });
});

test('the Laplacian form reports ‖M − HWᵀ‖² + lambda tr(HᵀLH)', () => {
  const { data } = plant([10, 10]);
  const [M, graph, lambda] = [randomRows(20, 9, createRandom(2), 0.4), normaliseGraph(data.citations), 0.7];
  using workspace = new Workspace();
  const model = new LaplacianNmf(
    { M: sparsePair(workspace, toSparse(M), K), A: new StripMatrix(workspace, graph, K), lambda },
    startRandomly(new Block(workspace, 20, K), createRandom(0)),
    pivoting,
  );
  history(model, 3);
  const explained = model.updateOthers();
  const [H, W, L] = [rowsOf(model.H), rowsOf(model.W), mix(1, identity(20), -1, rowsOf(graph))];
  const roughness = sumOf(times(flip(H), times(L, H)).map((row, j) => row[j]));
  const objective = squaredNorm(mix(1, M, -1, times(H, flip(W)))) + lambda * roughness;
  expect(squaredNorm(M) - explained).toBeCloseTo(objective, 4);
});

describe('planted factors', () => {
  const random = createRandom(3);
  const [H, W] = [randomRows(90, 4, random, 0.4), randomRows(60, 4, random, 0.4)];
  const [X, S] = [times(H, flip(W)), times(H, flip(H))];
  const thorough = { tolerance: 1e-9, maxIterations: 400, accelerated: true };

  test.each([
    ['HALS', hals(2)],
    ['pivoting', pivoting],
  ])('are found again by %s, up to their order', (_, solver) => {
    using workspace = new Workspace();
    const links = { S: new StripMatrix(workspace, toSparse(S), 4), alpha: 1, beta: 1 };
    const start = startRandomly(new Block(workspace, 90, 4), createRandom(0), links.S);
    const model = new JointNmf({ X: sparsePair(workspace, toSparse(X), 4), links }, start, solver);
    complete(descend(model, thorough, { stage: '' }));
    const byLength = (A: Rows) => flip(A).sort((left, right) => squaredNorm([left]) - squaredNorm([right]));
    expectClose(byLength(rowsOf(model.H)), byLength(H), 0.01);
    expectClose(byLength(rowsOf(model.W)), byLength(W), 0.01);
  });

  test('come back after one has collapsed', () => {
    using workspace = new Workspace();
    const start = toBlock(
      workspace,
      tabulate(90, 4, (row, column) => (column === 2 ? 0 : H[row][column])),
    );
    const fit = () => {
      const model = new JointNmf({ X: sparsePair(workspace, toSparse(X), 4) }, start, hals(2));
      return complete(descend(model, thorough, { stage: '' })).explained / squaredNorm(X);
    };
    expect(fit()).toBeLessThan(0.95);
    expect(reviveCollapsed(start, createRandom(0))).toBe(true);
    expect(fit()).toBeGreaterThan(0.999);
    expect(reviveCollapsed(start, createRandom(0))).toBe(false);
  });

  test('place a new text', () => {
    expectClose(rowsOf(foldIn(toDense(W), toSparse(X))), H);
  });
});
