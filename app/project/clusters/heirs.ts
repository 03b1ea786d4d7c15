// The one rule for what becomes of a cluster in another run. Names, the window and the report's choices all follow it.
import { UNASSIGNED } from '../../protocol/filter.ts';
import { countByCluster, listMembers, readRun } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { countByNode, sizeByNode } from '../topics/counts.ts';
import { countNew } from '../../store/placing/placements.ts';

/** Where a set of documents went in a run. */
export interface Succession {
  /** The cluster that holds most of them, if they are also at least half of it. */
  heir: number | undefined;
  /** The clusters that took a good part of them, or are in good part made of them. An heir is always one. */
  parts: number[];
}

const GOOD_PART = 1 / 5;

/** The shares of the documents that a node took, and of the node that they make up. */
const inherits = ({ taken, made }: { taken: number; made: number }): boolean =>
  taken > 1 / 2 && made >= 1 / 2;

/** Documents that the run does not have, such as removed ones, count neither way. */
export function traceDocuments(project: Project, documents: number[], run: number): Succession {
  const placed = countNew(project, run);
  const sizes = new Map(
    readRun(project, run).clusters.map(({ id, size }) => [id, size + (placed.get(id)?.added ?? 0)]),
  );
  const counts = countByCluster(project, run, documents);
  const total = counts.reduce((sum, { count }) => sum + count, 0);
  const shares = counts
    .filter(({ cluster }) => cluster !== UNASSIGNED)
    .map(({ cluster, count }) => ({
      cluster,
      taken: count / total,
      made: count / (sizes.get(cluster) ?? count),
    }));
  return {
    heir: shares.find(inherits)?.cluster,
    parts: shares
      .filter(({ taken, made }) => Math.max(taken, made) >= GOOD_PART)
      .map(({ cluster }) => cluster),
  };
}

/** A cluster, a topic or a matter that holds some of a set of documents. */
export interface NodeMatch {
  node: number;
  count: number;
  /** The F1 of the node for those documents. */
  fit: number;
  isHeir: boolean;
}

/** The same rule at every level of the tree, where a node and its parent may both meet it. The best fit comes first. */
export function matchNodes(project: Project, documents: number[], run: number): NodeMatch[] {
  const [sizes, counts] = [sizeByNode(project, run), countByNode(project, run, documents)];
  const total = countByCluster(project, run, documents).reduce((sum, { count }) => sum + count, 0);
  return Array.from(counts.keys())
    .filter((node) => node !== UNASSIGNED && counts[node] > 0)
    .map((node) => ({
      node,
      count: counts[node],
      fit: (2 * counts[node]) / (total + sizes[node]),
      isHeir: inherits({ taken: counts[node] / total, made: counts[node] / sizes[node] }),
    }))
    .sort((first, second) => second.fit - first.fit);
}

/** Clusters that the analyst merged are traced as one, so the smallest of them has the same heir as the largest. */
export function findHeirs(project: Project, from: number, to: number): Map<number, number> {
  const { steering } = readRun(project, to).run;
  // The merge may have started from another run than `from`.
  const merged =
    steering?.change.action === 'merge'
      ? steering.change.clusters.flatMap(
          (id) => traceDocuments(project, listMembers(project, steering.parent, [id]), from).heir ?? [],
        )
      : [];
  return new Map(
    readRun(project, from).clusters.flatMap(({ id }): [number, number][] => {
      const documents = listMembers(project, from, merged.includes(id) ? merged : [id]);
      const { heir } = traceDocuments(project, documents, to);
      return heir === undefined ? [] : [[id, heir]];
    }),
  );
}
