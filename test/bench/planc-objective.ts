// Skein's side of the comparison with PLANC: the objective of any H, and fits that note when they reached what.

import type { Data } from '../../app/analysis/clustering/data.ts';
import { descend, SCHEDULES } from '../../app/analysis/clustering/descent.ts';
import { JointNmf, type JointProblem } from '../../app/analysis/clustering/joint-nmf.ts';
import { paperSimilarity } from '../../app/analysis/clustering/paper-problem.ts';
import { startRandomly } from '../../app/analysis/clustering/starts.ts';
import { complete } from '../../app/analysis/steps.ts';
import { Block } from '../../app/numeric/block.ts';
import { type DenseMatrix, rowArgmax, total } from '../../app/numeric/dense.ts';
import { hals, pivoting } from '../../app/numeric/nnls.ts';
import { sparsePair } from '../../app/numeric/operator.ts';
import { createRandom } from '../../app/numeric/random.ts';
import { rowSquares, type SparseMatrix } from '../../app/numeric/sparse.ts';
import { StripMatrix } from '../../app/numeric/strips.ts';
import { Workspace } from '../../app/numeric/workspace.ts';
import { writtenLinks } from '../../app/project/planc/export.ts';

interface Problem {
  data: Data;
  k: number;
  /** Without them it is NMF. */
  weights?: { alpha: number; beta: number };
  /** In place of the whole S. */
  S?: SparseMatrix;
}

export interface Point {
  seconds: number;
  explained: number;
}

/** The S that PLANC is given, and its objective at zero factors. */
export function asWritten({ data, weights }: Problem): { S?: SparseMatrix; atZero: number } {
  const ofText = total(rowSquares(data.text));
  if (!weights) return { atZero: ofText };
  const S = writtenLinks(data, 1);
  return { S, atZero: ofText + weights.alpha * total(rowSquares(S)) };
}

function load(workspace: Workspace, { data, k, weights, S }: Problem): JointProblem {
  return {
    X: sparsePair(workspace, data.text, k),
    links: weights && {
      ...weights,
      S: S ? new StripMatrix(workspace, S, k) : paperSimilarity(workspace, data, k).S,
    },
  };
}

/** With the best other factors for this H. */
export function explainedBy(problem: Problem, H: DenseMatrix): number {
  using workspace = new Workspace();
  return new JointNmf(load(workspace, problem), Block.from(workspace, H), pivoting).updateOthers();
}

/** From a random start, as PLANC: by HALS as Skein does by default, or by pivoting as `--preset paper` does. */
export function fitInSkein(problem: Problem, solver: 'hals' | 'pivoting', seed: number) {
  using workspace = new Workspace();
  const terms = load(workspace, problem);
  const started = performance.now();
  const H = new Block(workspace, problem.data.text.rows, problem.k);
  startRandomly(H, createRandom(seed), terms.links?.S);
  const model = new JointNmf(terms, H, solver === 'hals' ? hals(2) : pivoting);
  const trace: Point[] = [];
  const updateOthers = () => {
    const explained = model.updateOthers();
    trace.push({ seconds: (performance.now() - started) / 1000, explained });
    return explained;
  };
  const schedule = { ...SCHEDULES.final, accelerated: solver === 'hals' };
  complete(descend({ H, W: model.W, updateH: () => model.updateH(), updateOthers }, schedule, { stage: '' }));
  if (!terms.links) H.scaleColumns(model.W.normaliseColumns());
  const amounts = H.read();
  return { H: amounts, assigned: rowArgmax(amounts), trace };
}
