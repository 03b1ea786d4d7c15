import { readRun } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { nodeByDocument, readTopics } from '../../store/topics/topics.ts';

/** Indexed by a node's id: its parent, which has a lower id, or 0 for a cluster. */
export function parentByNode(project: Project, run: number): Int32Array {
  return project.cached('parent by node', ['runs'], run, () => {
    const topics = readTopics(project, run);
    const parents = new Int32Array((topics.at(-1)?.id ?? readRun(project, run).clusters.length) + 1);
    for (const { id, parent } of topics) parents[id] = parent;
    return parents;
  });
}

/** Indexed by a node's id: how many of the documents it and its descendants hold. Entry 0 counts the unassigned. */
export function countByNode(project: Project, run: number, documents: Iterable<number>): Int32Array {
  const [nodeOf, parents] = [nodeByDocument(project, run), parentByNode(project, run)];
  const counts = new Int32Array(parents.length);
  for (const document of documents) if (document < nodeOf.length) counts[nodeOf[document]] += 1;
  for (let id = parents.length - 1; id > 0; id--) if (parents[id] > 0) counts[parents[id]] += counts[id];
  return counts;
}

/** As `countByNode`, where documents with the same `unitAt` count once in each node. */
export function countUnitsByNode(
  project: Project,
  run: number,
  documents: Iterable<number>,
  unitAt: (document: number) => number,
): Int32Array {
  const [nodeOf, parents] = [nodeByDocument(project, run), parentByNode(project, run)];
  const units = Array.from(parents, () => new Set<number>());
  for (const document of documents) {
    if (document >= nodeOf.length) continue;
    for (let node = nodeOf[document]; node > 0; node = parents[node]) units[node].add(unitAt(document));
  }
  return Int32Array.from(units, ({ size }) => size);
}

/** As `countByNode`, for all of the run's documents. */
export function sizeByNode(project: Project, run: number): Int32Array {
  return project.cached('size by node', ['corpus', 'runs'], run, () =>
    countByNode(project, run, nodeByDocument(project, run).keys()),
  );
}
