import type { TopicLabels } from './find.ts';
import { majorities } from './labels.ts';

/** A topic or a matter. Clusters have the ids from 1 to k, and the nodes follow, each before its descendants. */
export interface TreeNode {
  id: number;
  parent: number;
  /** The highest id among itself and its descendants. */
  last: number;
  /** Its documents, with those of its descendants. */
  rows: number[];
}

export interface Tree {
  nodes: TreeNode[];
  /** For each document the id of its finest node, or 0 where it has none below its cluster. */
  finest: Int32Array;
}

export const SMALLEST_NODE = 5;
const NEARLY_ALL = 0.9;

/** Hangs each matter below the cluster of most of its documents. Any others stand directly in their own cluster. */
export function buildTree(assigned: Int32Array, k: number, { topics, matters }: TopicLabels): Tree {
  const homes = majorities(matters, assigned);
  const nodes: TreeNode[] = [];
  const finest = new Int32Array(assigned.length);
  const addBelow = (parent: number, size: number, rows: number[], levels: Int32Array[]): void => {
    if (levels.length === 0) return;
    const parts = Map.groupBy(rows, (row) => levels[0][row]);
    parts.delete(-1);
    const kept = [...parts.values()].filter(({ length }) => length >= SMALLEST_NODE);
    for (const part of kept.sort((a, b) => b.length - a.length)) {
      // An only child that is nearly all of its parent would just repeat it.
      if (kept.length === 1 && part.length >= NEARLY_ALL * size)
        addBelow(parent, size, part, levels.slice(1));
      else {
        const node = { id: k + nodes.length + 1, parent, last: 0, rows: part };
        nodes.push(node);
        for (const row of part) finest[row] = node.id;
        addBelow(node.id, part.length, part, levels.slice(1));
        node.last = k + nodes.length;
      }
    }
  };
  const members = Map.groupBy(assigned.keys(), (row) => assigned[row]);
  for (let cluster = 0; cluster < k; cluster++) {
    const rows = members.get(cluster) ?? [];
    const atHome = rows.filter((row) => matters[row] < 0 || homes[matters[row]] === cluster);
    addBelow(cluster + 1, rows.length, atHome, [topics, matters]);
  }
  return { nodes, finest };
}
