import { createHash } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { type Data, entryCount, hasLinks, hasText } from '../../analysis/clustering/data.ts';
import {
  hypergraphFactor,
  normaliseGraph,
  paperSimilarity,
} from '../../analysis/clustering/paper-problem.ts';
import { sparseSimilarity } from '../../analysis/clustering/sparse-similarity.ts';
import { writeFolder, type WrittenFile } from '../../export/folder.ts';
import { plancCommand } from '../../export/planc/command.ts';
import { chooseGrid, type Grid, piecesOfTranspose } from '../../export/planc/pieces.ts';
import { total } from '../../numeric/dense.ts';
import { rowSquares, type SparseMatrix } from '../../numeric/sparse.ts';
import { Workspace } from '../../numeric/workspace.ts';
import { clusterRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { ExportRequest } from '../../protocol/exporting.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import {
  PLANC_DEFAULTS,
  PLANC_FILES,
  type PlancManifest,
  type PlancMethod,
  type PlancSummary,
} from '../../protocol/planc.ts';
import type { Task } from '../../protocol/progress.ts';
import { conditionsOf } from '../../requests/filter.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import { formatCount } from '../../wording/format.ts';
import { shellLine } from '../../wording/shell.ts';
import { checkSize } from '../clusters/fit.ts';
import { inputOf } from '../clusters/input.ts';
import type { JobContext } from '../context.ts';
import { corpusOf } from '../exporting/matrices.ts';
import type { Exporting } from '../exporting/scope.ts';
import { hashOfText } from './text-hash.ts';

/** The columns that measuring ‖S‖ needs. */
const SKETCH_COLUMNS = 8;

/** Writes a folder with X, and for JointNMF S, in a piece for each rank. It holds numbers alone. */
export async function exportForPlanc(
  { project, task }: JobContext,
  exporting: Exporting,
  { out, filter, ranks = PLANC_DEFAULTS.ranks, ...options }: ExportRequest,
): Promise<{ bytes: number; planc: PlancSummary }> {
  await task.step({ stage: 'Reading the corpus' });
  const corpus = corpusOf(exporting);
  const { data } = inputOf(corpus, clusterRequest.parse({ preset: 'paper' }));
  const { rows: documents, columns: terms } = data.text;
  const method = options.method ?? (hasLinks(data) ? 'joint' : 'nmf');
  const k = options.k ?? Math.min(PLANC_DEFAULTS.k, documents);
  checkProblem(data, method, ranks);
  checkSize(documents, k);

  const grid = chooseGrid(ranks, terms, documents, method === 'joint');
  const problem = { method, k, documents, terms, grid };
  const weights = method === 'joint' ? weightsOf(data) : undefined;
  const manifest: PlancManifest = {
    ...problem,
    weights,
    textHash: hashOfText(corpus),
    inputHash: corpus.hash,
    command: plancCommand({ ...problem, weights }),
    warning: hasUnfinishedImport(project) ? UNFINISHED_NOTICE : undefined,
  };
  const bytes = await writeFolder(out, async (add, folder) => {
    const pieces = await writePieces(task, folder, PLANC_FILES.text, data.text, grid);
    if (weights)
      pieces.push(
        ...(await writePieces(task, folder, PLANC_FILES.links, writtenLinks(data, weights.scale), grid)),
      );
    return [
      ...pieces,
      add(PLANC_FILES.checksums, pieces.map(({ path, sha256 }) => `${sha256}  ${path}\n`).join('')),
      add(PLANC_FILES.manifest, `${JSON.stringify(manifest, undefined, 2)}\n`),
    ].reduce((sum, file) => sum + file.bytes, 0);
  });

  const comesBack = conditionsOf(filter).length === 0;
  if (!comesBack)
    task.warn(
      'Factors of filtered documents cannot come back as a run. Make them an analysis, and export that.',
    );
  const command = `${shellLine(['cd', out])} && ${manifest.command}`;
  return {
    bytes,
    planc: { ...problem, command, ...(comesBack && { h: join(out, `${PLANC_FILES.factors}_H`) }) },
  };
}

function checkProblem(data: Data, method: PlancMethod, ranks: number): void {
  const { rows, columns } = data.text;
  if (!hasText(data)) throw new SkeinError('input', 'The documents have no words to make a matrix of.');
  if (method === 'joint' && !hasLinks(data))
    throw new SkeinError('input', 'The documents share no citations or people, so PLANC can only run NMF.', {
      settings: [{ name: 'method', value: 'nmf' }],
    });
  if (ranks > Math.min(rows, columns))
    throw new SkeinError(
      'input',
      `Each rank needs a document and a term, and there are ${formatCount(rows, 'document')} and ${formatCount(columns, 'term')}.`,
      { settings: [{ name: 'ranks' }] },
    );
}

/**
 * Alpha and beta are those of the whole S. PLANC would take its own from the sample, whose entries are fewer and larger.
 *
 * PLANC starts from an H that is uniform in [0, 1], so ‖H‖² = nk / 3, while S has eigenvalues of at most 1 and asks
 * for about k. From there it ignores the links for hundreds of iterations. A multiple of S, with weights that undo it,
 * is the same problem with a start of the right size.
 */
function weightsOf(data: Data): PlancManifest['weights'] {
  using workspace = new Workspace();
  const { squaredNorm, largest } = paperSimilarity(workspace, data, SKETCH_COLUMNS);
  const alpha = total(rowSquares(data.text)) / squaredNorm;
  return { alpha, beta: alpha * largest, scale: Math.ceil(data.text.rows / 3) };
}

/** S as it is written: whole for citations, and a sample for people. */
export function writtenLinks({ citations, incidence }: Data, scale: number): SparseMatrix {
  const S =
    entryCount(citations) > 0 ? normaliseGraph(citations) : sparseSimilarity(hypergraphFactor(incidence));
  for (let at = 0; at < S.values.length; at++) S.values[at] *= scale;
  return S;
}

async function writePieces(
  task: Task,
  folder: string,
  name: string,
  matrix: SparseMatrix,
  grid: Grid,
): Promise<WrittenFile[]> {
  const written: WrittenFile[] = [];
  const stage = name === PLANC_FILES.text ? 'Writing the text' : 'Writing the links';
  for (const { suffix, chunks } of piecesOfTranspose(matrix, grid)) {
    const hash = createHash('sha256');
    const file = createWriteStream(join(folder, name + suffix), { mode: 0o600, flags: 'wx' });
    await pipeline(async function* () {
      for (const chunk of chunks) {
        await task.step({ stage, done: written.length, total: grid[0] * grid[1] });
        hash.update(chunk);
        yield chunk;
      }
    }, file);
    written.push({ path: name + suffix, bytes: file.bytesWritten, sha256: hash.digest('hex') });
  }
  return written;
}
