import { statSync } from 'node:fs';
import { orderBySize } from '../../analysis/clustering/arrange.ts';
import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { readFactor } from '../../export/matrices.ts';
import { isBinary } from '../../export/planc/factors.ts';
import { type DenseMatrix, fromColumns, rowArgmax, rowOf } from '../../numeric/dense.ts';
import { type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import { clusterRequest, type ClusterResult } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { FactorsRequest } from '../../protocol/exporting.ts';
import { commitRun } from '../clusters/commit.ts';
import { checkSize } from '../clusters/fit.ts';
import type { JobContext } from '../context.ts';
import { type Factors, readPlancFactors } from '../planc/factors.ts';
import { loadCorpus } from '../preparation/load.ts';

/** Solvers differ on which way round they write a factor, so either is taken. */
async function readOriented(path: string, rows: number, noun: string): Promise<DenseMatrix> {
  const factor = await readFactor(path);
  if (factor.rows === rows) return factor;
  if (factor.columns === rows)
    return fromColumns(
      rows,
      Array.from({ length: factor.rows }, (_, row) => rowOf(factor, row)),
    );
  throw new SkeinError(
    'input',
    `${path} is ${factor.rows} × ${factor.columns}, but the project has ${rows} ${noun}.`,
  );
}

async function readTextFactors(text: SparseMatrix, { w, h }: FactorsRequest): Promise<Factors> {
  const H = await readOriented(h, text.rows, 'documents');
  const k = H.columns;
  checkSize(text.rows, k);
  const W = w === undefined ? foldIn(H, transpose(text)) : await readOriented(w, text.columns, 'terms');
  if (W.columns !== k) throw new SkeinError('input', `W has ${W.columns} topics, but H has ${k}.`);
  return { W, H, description: 'Factors from another solver' };
}

/** A pipe is text: looking at its start would use that up. */
async function isFromPlanc(path: string): Promise<boolean> {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new SkeinError('input', `There is no file at ${path}.`);
  if (!stats.isFile()) return false;
  if (stats.size === 0) throw new SkeinError('input', `${path} is empty.`);
  return isBinary(path);
}

/** Stores what another solver made of the exported matrices as a run like any other. */
export async function importFactors(
  { project, task }: JobContext,
  files: FactorsRequest,
): Promise<ClusterResult> {
  const fromPlanc = await isFromPlanc(files.h);
  if (files.w !== undefined && (await isFromPlanc(files.w)) !== fromPlanc)
    throw new SkeinError('input', 'One of W and H is text and the other is not, so they are not of one run.');
  const corpus = loadCorpus(project);
  const text = tfidf(corpus.counts);
  const { W, H, description } = await (fromPlanc
    ? readPlancFactors(task, corpus, text, files)
    : readTextFactors(text, files));
  const k = H.columns;
  const clustering = orderBySize({
    W,
    H,
    assigned: rowArgmax(H),
    stability: new Array<null>(k).fill(null),
    details: {},
  });
  const request = clusterRequest.parse({ k, preset: 'paper' });
  return commitRun(
    project,
    { corpus, text, clustering },
    { description, outsideFactors: true, request, fitSeconds: 0 },
  );
}
