import { existsSync } from 'node:fs';
import { orderBySize } from '../../analysis/clustering/arrange.ts';
import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { readFactor } from '../../export/matrices.ts';
import { type DenseMatrix, fromColumns, rowArgmax, rowOf } from '../../numeric/dense.ts';
import { transpose } from '../../numeric/sparse.ts';
import { clusterRequest, type ClusterResult } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { FactorsRequest } from '../../protocol/exporting.ts';
import { commitRun } from '../clusters/commit.ts';
import { checkSize } from '../clusters/fit.ts';
import type { JobContext } from '../context.ts';
import { loadCorpus } from '../preparation/load.ts';

/** Solvers differ on which way round they write a factor, so either is taken. */
async function readOriented(path: string, rows: number, noun: string): Promise<DenseMatrix> {
  if (!existsSync(path)) throw new SkeinError('input', `There is no file at ${path}.`);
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

/** Stores what another solver made of the exported matrices as a run like any other. */
export async function importFactors(
  { project }: JobContext,
  { w, h }: FactorsRequest,
): Promise<ClusterResult> {
  const corpus = loadCorpus(project);
  const text = tfidf(corpus.counts);
  const H = await readOriented(h, text.rows, 'documents');
  const k = H.columns;
  checkSize(text.rows, k);
  const W = w === undefined ? foldIn(H, transpose(text)) : await readOriented(w, text.columns, 'terms');
  if (W.columns !== k) throw new SkeinError('input', `W has ${W.columns} topics, but H has ${k}.`);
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
    { description: 'Factors from another solver', outsideFactors: true, request, fitSeconds: 0 },
  );
}
