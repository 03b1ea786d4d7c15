import { existsSync } from 'node:fs';
import { areFactorsOf } from '../../analysis/clustering/check-factors.ts';
import { countTopics, readBinaryFactor, readManifest } from '../../export/planc/factors.ts';
import { columnNorms, type DenseMatrix } from '../../numeric/dense.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { FactorsRequest } from '../../protocol/exporting.ts';
import type { PlancManifest } from '../../protocol/planc.ts';
import type { Task } from '../../protocol/progress.ts';
import { formatCount } from '../../wording/format.ts';
import { checkSize } from '../clusters/fit.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { hashOfText } from './text-hash.ts';

export interface Factors {
  W: DenseMatrix;
  H: DenseMatrix;
  description: string;
}

const METHOD_NAMES = { joint: 'Text and links (JointNMF)', nmf: 'Text only (NMF)' };

/** The files say nothing of themselves, so they are held against the manifest, each other and the text. */
export async function readPlancFactors(
  task: Task,
  corpus: Corpus,
  text: SparseMatrix,
  { h, w = h.replace(/_H$/, '_W') }: FactorsRequest,
): Promise<Factors> {
  const manifest = await readManifest(h);
  if (manifest) checkManifest(manifest, corpus, h);
  const k = countTopics(h, text.rows, 'documents');
  checkSize(text.rows, k);
  if (w === h || !existsSync(w))
    throw new SkeinError('input', `PLANC’s H is checked against its W, and there is none beside ${h}.`, {
      settings: [{ name: 'w' }],
    });
  const topicsOfW = countTopics(w, text.columns, 'terms');
  if (topicsOfW !== k)
    throw new SkeinError(
      'input',
      `${w} has ${formatCount(topicsOfW, 'topic')}, but ${h} has ${k}: one is cut short, or they are of two runs.`,
    );
  const [W, H] = [await readBinaryFactor(w, text.columns, k), await readBinaryFactor(h, text.rows, k)];
  await task.step({ stage: 'Checking the factors' });
  if (!areFactorsOf(text, W, H))
    throw new SkeinError(
      'input',
      `${h} and ${w} do not fit these documents: they are of another export or of two runs, or PLANC had too few iterations.`,
    );
  if (manifest?.method === 'joint' && manifest.inputHash !== corpus.hash)
    task.warn('People or citations may have changed since the export. These clusters follow those of then.');
  if (manifest?.weights) rescale(W, H, new Float64Array(k).fill(manifest.weights.scale ** -0.5));
  // Links fix the scale of each topic. Without them it is arbitrary, and would decide the clusters.
  if (manifest?.method === 'nmf') rescale(W, H, columnNorms(W));
  return { W, H, description: manifest ? `${METHOD_NAMES[manifest.method]} by PLANC` : 'Factors from PLANC' };
}

function checkManifest({ textHash, documents, terms }: PlancManifest, corpus: Corpus, path: string): void {
  if (textHash === hashOfText(corpus)) return;
  const size = (rows: number, columns: number): string =>
    `${formatCount(rows, 'document')} and ${formatCount(columns, 'term')}`;
  const [then, now] = [size(documents, terms), size(corpus.counts.rows, corpus.counts.columns)];
  throw new SkeinError(
    'input',
    `${path} is of an export of other documents or words than these${then === now ? '' : ` (${then}, against ${now})`}. Name the analysis that was exported or, if it has changed since, export again.`,
  );
}

/** Multiplies each column of H by its scale, and leaves HWᵀ as it is. */
function rescale(W: DenseMatrix, H: DenseMatrix, scales: Float64Array): void {
  for (let at = 0; at < W.values.length; at++) W.values[at] /= scales[at % W.columns] || 1;
  for (let at = 0; at < H.values.length; at++) H.values[at] *= scales[at % H.columns];
}
