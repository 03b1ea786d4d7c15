import type { Clustering, TopicTree } from '../../analysis/clustering/data.ts';
import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { type DenseMatrix, rowArgmax, rowOf, zeros } from '../../numeric/dense.ts';
import { selectRows, type SparseMatrix } from '../../numeric/sparse.ts';
import type { TopicNode } from '../../protocol/clusters.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { Project } from '../../store/project.ts';
import { loadRunArrays, readRun } from '../../store/clusters/runs.ts';
import type { Corpus } from '../preparation/corpus.ts';

/** A run's W with a row for each of today's `terms`, which may have changed since. Bulk mail has no column. */
export function restoreTopics(project: Project, run: number, terms: string[]): DenseMatrix {
  const stored = loadRunArrays(project, run, ['W', 'terms']);
  const { clusters } = readRun(project, run);
  const k = clusters.filter(({ bulk }) => !bulk).length;
  const rows = new Map(terms.map((term, row) => [term, row]));
  const W = zeros(terms.length, k);
  stored.terms.forEach((term, storedRow) => {
    const row = rows.get(term);
    const start = storedRow * clusters.length;
    if (row !== undefined) rowOf(W, row).set(stored.W.subarray(start, start + k));
  });
  return W;
}

/** A run laid over today's corpus. Documents that came after it, or from its bulk mail, are placed by their text. */
export function restoreClustering(
  project: Project,
  id: number,
  corpus: Corpus,
  text: SparseMatrix,
): Clustering {
  const { run, clusters } = readRun(project, id);
  const stored = loadRunArrays(project, id, ['documents', 'assigned', 'H']);
  const W = restoreTopics(project, id, corpus.terms);
  const H = zeros(corpus.documents.length, W.columns);
  const assigned = new Int32Array(H.rows);
  const newer: number[] = [];
  const storedRowOf = rowFinder(stored.documents);
  for (let row = 0; row < H.rows; row++) {
    const storedRow = storedRowOf(corpus.documents[row]);
    if (storedRow >= 0 && stored.assigned[storedRow] <= H.columns) {
      const start = storedRow * clusters.length;
      rowOf(H, row).set(stored.H.subarray(start, start + H.columns));
      assigned[row] = stored.assigned[storedRow] - 1;
    } else newer.push(row);
  }
  const placed = foldIn(W, selectRows(text, newer));
  rowArgmax(placed).forEach((cluster, index) => {
    rowOf(H, newer[index]).set(rowOf(placed, index));
    assigned[newer[index]] = cluster;
  });
  return {
    W,
    H,
    assigned,
    stability: clusters.slice(0, H.columns).map(({ stability }) => stability),
    details: {},
    tree: run.tree && shapeOf(run.tree),
  };
}

function shapeOf({ clusters, children }: TopicNode): TopicTree {
  return children.length > 0
    ? { children: children.map(shapeOf) }
    : { cluster: clusters[0] - 1, children: [] };
}
