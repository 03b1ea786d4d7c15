import type { Block } from '../../numeric/block.ts';
import { total } from '../../numeric/dense.ts';
import type { NnlsSolver } from '../../numeric/nnls.ts';
import { type Operator, type OperatorPair, productPair, sparsePair } from '../../numeric/operator.ts';
import { rowSquares } from '../../numeric/sparse.ts';
import type { Workspace } from '../../numeric/workspace.ts';
import type { Steps } from '../steps.ts';
import { type Data, hasLinks, hasText, itemCount, type Settings } from './data.ts';
import type { Model } from './descent.ts';
import { JointNmf, type JointProblem, weighLinks } from './joint-nmf.ts';
import { paperSimilarity } from './paper-problem.ts';
import { balanceLinks, dampDuplicates, normaliseRows, weightedLinks } from './weighting.ts';

/** What is to be factorised, loaded into a workspace. */
export interface Problem {
  workspace: Workspace;
  items: number;
  /** items × terms, whether or not it takes part in the fit. */
  text: OperatorPair;
  /** The text as it takes part in the fit, if it does. The model's W is then terms × k. */
  X?: OperatorPair;
  /** What HHᵀ should come close to, which fixes the scale of H. */
  S?: Operator;
  /** Mixes each item's row with those of its neighbours. */
  spread?: Operator;
  details: Record<string, number>;
  createModel(H: Block, solve: NnlsSolver): Model;
}

type Terms = JointProblem & Pick<Problem, 'spread'>;

export function* jointProblem(workspace: Workspace, data: Data, settings: Settings): Steps<Problem> {
  const { k, balance, plain } = settings;
  const text = textOperator(workspace, data, k);
  const usesLinks = balance > 0 && hasLinks(data);
  const usesText = !usesLinks || (balance < 1 && hasText(data));
  const X = usesText ? text : undefined;
  let terms: Terms;
  if (!usesLinks) terms = { X: plain ? text : dampDuplicates(workspace, text) };
  else
    terms = plain
      ? paperTerms(workspace, data, X, settings)
      : yield* weightedTerms(workspace, data, X, settings);
  const { links, spread } = terms;
  return {
    workspace,
    items: itemCount(data),
    text,
    X: terms.X,
    S: links?.S,
    spread,
    details: links ? { alpha: links.alpha, beta: links.beta } : {},
    createModel: (H, solve) => new JointNmf(terms, H, solve),
  };
}

/** alpha = ‖X‖² / ‖S‖² at an even balance. */
function paperTerms(
  workspace: Workspace,
  data: Data,
  X: OperatorPair | undefined,
  { k, balance, alpha, beta }: Settings,
): Terms {
  const similarity = paperSimilarity(workspace, data, k);
  const textSquares = data.pooling ? itemCount(data) : total(rowSquares(data.text));
  alpha ??= X ? (oddsOf(balance) * textSquares) / similarity.squaredNorm : 1;
  return { X, links: weighLinks(similarity, alpha, beta) };
}

function* weightedTerms(
  workspace: Workspace,
  data: Data,
  text: OperatorPair | undefined,
  { k, balance, alpha, beta }: Settings,
): Steps<Terms> {
  const odds = text ? oddsOf(balance) : 1;
  const { spread, ...similarity } = weightedLinks(workspace, data, k, odds);
  if (!text) return { links: weighLinks(similarity, alpha ?? 1, beta), spread };
  const smoothed = productPair({ forward: spread, transposed: spread }, text);
  const X = dampDuplicates(workspace, normaliseRows(workspace, smoothed));
  alpha ??= odds * (yield* balanceLinks(workspace, X, similarity, k));
  return { X, links: weighLinks(similarity, alpha, beta), spread };
}

function oddsOf(balance: number): number {
  return balance / (1 - balance);
}

export function textOperator(workspace: Workspace, { text, pooling }: Data, k: number): OperatorPair {
  const ofDocuments = sparsePair(workspace, text, k);
  return pooling
    ? normaliseRows(workspace, productPair(sparsePair(workspace, pooling, k), ofDocuments))
    : ofDocuments;
}
