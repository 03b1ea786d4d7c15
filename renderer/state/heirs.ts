import type { ClusterRef } from '../../app/protocol/annotations.ts';
import { type Filter, UNASSIGNED } from '../../app/protocol/filter.ts';
import { nodesOf } from '../../app/requests/filter.ts';
import { allOf, mapNodes } from '../search/conditions.ts';

/** From a cluster of one run to its heir in another. */
type Heirs = ReadonlyMap<number, number>;

const needsRun = ({ clusters, topic }: Filter): boolean => clusters !== undefined || topic !== undefined;

/** The run that an analysis shows, and what the clusters of each run shown before it have become there. */
export interface ShownRun {
  run: number;
  heirs: Partial<Record<number, Heirs>>;
}

/** `pairs` lead from the run shown before. A run that was shown already keeps the heirs that it had, so Undo is exact. */
export function moveOn(
  before: ShownRun,
  run: number,
  pairs: [number, number][],
  earlier: ShownRun | undefined,
): ShownRun {
  const step = new Map(pairs);
  const further = (heirs: Heirs = new Map()): Heirs =>
    new Map(
      [...heirs].flatMap(([id, heir]) => (step.has(heir) ? [[id, step.get(heir) ?? heir] as const] : [])),
    );
  const composed = Object.entries(before.heirs).map(([from, heirs]) => [from, further(heirs)] as const);
  return { run, heirs: { ...Object.fromEntries(composed), [before.run]: step, ...earlier?.heirs } };
}

export function heirOf({ run, id }: ClusterRef, shown: ShownRun | undefined): number | undefined {
  return run === shown?.run || id === UNASSIGNED ? id : shown?.heirs[run]?.get(id);
}

/** Gives `run` to every cluster and topic that names none. */
export function withRun(filter: Filter, run: () => number | undefined): Filter {
  if (filter.run !== undefined || !nodesOf(filter).some(needsRun)) return filter;
  return mapNodes(filter, (node) => (needsRun(node) ? { ...node, run: node.run ?? run() } : node));
}

/**
 * In the numbers of the run shown. A condition with a cluster that has no heir keeps its own run, and so its documents.
 * Topics have no heirs.
 */
export function followHeirs(filter: Filter, shown: ShownRun | undefined): Filter {
  if (!nodesOf(filter).some(needsRun)) return filter;
  const followed = mapNodes(filter, (node) => {
    const { run, clusters, topic } = node;
    if (topic !== undefined) return run === shown?.run ? { ...node, run: undefined } : node;
    if (run === undefined || !clusters) return node;
    const heirs = clusters.flatMap((id) => heirOf({ run, id }, shown) ?? []);
    return heirs.length < clusters.length ? node : { ...node, run: undefined, clusters: [...new Set(heirs)] };
  });
  // At the root, that run would also serve what a screen adds to the filter.
  return followed.run === undefined ? followed : allOf(followed);
}
