import { hypergraphFactor, normaliseGraph } from '../../analysis/clustering/paper-problem.ts';
import { type RowSource, toMatrixMarket, toTriples } from '../../export/matrices.ts';
import { selectColumns, type SparseMatrix, transpose } from '../../numeric/sparse.ts';
import { clusterRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { UNFINISHED_NOTICE } from '../../protocol/ledger.ts';
import { MAX_EXPORTED_SIMILARITIES } from '../../protocol/limits.ts';
import { formatCount } from '../../wording/format.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import { inputOf } from '../clusters/input.ts';
import type { JobContext } from '../context.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { findDocuments } from '../search/selection.ts';
import { type Exporting, watched } from './scope.ts';

/** The scope's documents, and the terms that they have, as a corpus of their own. */
export function corpusOf({ project, filter, gate }: Exporting): Corpus {
  if (gate.covers('project')) return loadCorpus(project);
  const corpus = loadCorpus(project, { documents: findDocuments(project, filter) });
  const used = Int32Array.from(new Set(corpus.counts.indices)).sort();
  return {
    ...corpus,
    counts: selectColumns(corpus.counts, used),
    terms: Array.from(used, (term) => corpus.terms[term]),
    words: Array.from(used, (term) => corpus.words[term]),
  };
}

/** Du 2018's X, terms × documents, or its S. Documents stand in the order of the exported table of documents. */
export function matrixOf(
  { project, task }: JobContext,
  exporting: Exporting,
  what: 'text-matrix' | 'link-matrix',
  matrixMarket: boolean,
): AsyncIterable<string> {
  const { data } = inputOf(corpusOf(exporting), clusterRequest.parse({ preset: 'paper' }));
  const matrix = what === 'text-matrix' ? rowsOf(transpose(data.text)) : similarityOf(data);
  if (matrix.rows === 0) throw new SkeinError('input', 'The documents have no words to make a matrix of.');
  const warning = hasUnfinishedImport(project) ? UNFINISHED_NOTICE : undefined;
  return watched(
    matrixMarket ? toMatrixMarket(matrix, warning) : toTriples(matrix),
    task,
    'Writing the matrix',
  );
}

function rowsOf({ rows, columns, offsets, indices, values }: SparseMatrix): RowSource {
  return {
    rows,
    columns,
    row: (row) => ({
      indices: indices.subarray(offsets[row], offsets[row + 1]),
      values: values.subarray(offsets[row], offsets[row + 1]),
    }),
  };
}

function similarityOf({
  citations,
  incidence,
}: {
  citations: SparseMatrix;
  incidence: SparseMatrix;
}): RowSource {
  if (citations.indices.length > 0) return rowsOf(normaliseGraph(citations));
  if (incidence.indices.length === 0)
    throw new SkeinError('input', 'The documents share no citations or people, so there is no link matrix.');
  return gramRows(hypergraphFactor(incidence));
}

/** BᵀB, one row at a time. Each person joins every pair of their messages, so it can be vast. */
function gramRows(B: SparseMatrix): RowSource {
  const [people, documents] = [rowsOf(B), rowsOf(transpose(B))];
  const pairs = B.offsets.subarray(1).reduce((sum, end, person) => sum + (end - B.offsets[person]) ** 2, 0);
  if (Math.min(pairs, B.columns ** 2) > MAX_EXPORTED_SIMILARITIES) {
    throw new SkeinError(
      'limit',
      `The link matrix could have more than ${formatCount(MAX_EXPORTED_SIMILARITIES)} entries, which is the most that Skein writes.`,
    );
  }
  return {
    rows: B.columns,
    columns: B.columns,
    row(document) {
      const sums = new Map<number, number>();
      const own = documents.row(document);
      for (let at = 0; at < own.indices.length; at++) {
        const { indices, values } = people.row(own.indices[at]);
        for (let other = 0; other < indices.length; other++) {
          sums.set(indices[other], (sums.get(indices[other]) ?? 0) + own.values[at] * values[other]);
        }
      }
      const indices = Int32Array.from(sums.keys()).sort();
      return { indices, values: Float32Array.from(indices, (index) => sums.get(index) ?? 0) };
    },
  };
}
