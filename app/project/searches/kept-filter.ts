// A search is run again in whatever analysis is open, so it keeps only the results that it names.

import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Filter, StoredFilter, StoredNode } from '../../protocol/filter.ts';
import { parseQuery } from '../../query/parse.ts';
import { asksForPredictions } from '../../query/predictions.ts';
import { matchesOf } from '../../query/tree.ts';
import { nodesOf } from '../../requests/filter.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { hasRun } from '../../store/clusters/runs.ts';
import type { Project } from '../../store/project.ts';
import { restoreFilter, storeFilter } from '../search/stored-filter.ts';

function needsRun({ clusters, topic, query = '' }: Pick<Filter, 'clusters' | 'topic' | 'query'>): boolean {
  const parsed = parseQuery(query);
  const fields = parsed ? matchesOf(parsed).map(({ field }) => field) : [];
  return (clusters ?? topic) !== undefined || fields.includes('cluster') || fields.includes('topic');
}

/** Changes each node, and then those below it. */
export function mapStoredNodes(root: StoredNode, change: (node: StoredNode) => StoredNode): StoredNode {
  const below = (node: StoredNode): StoredNode => mapStoredNodes(node, change);
  const { all, any, not, ...leaves } = change(root);
  return { ...leaves, all: all?.map(below), any: any?.map(below), not: not && below(not) };
}

/** As JSON. Clusters and topics keep their run; predictions follow the latest model. */
export function keepFilter(project: Project, filter: Filter): string {
  const namesResults = nodesOf(filter).some(
    (node) => needsRun(node) || node.prediction !== undefined || asksForPredictions(node.query),
  );
  const { analysis } = resolveAnalysis(project, filter);
  const stored = storeFilter(project, { ...filter, analysis });
  const root = mapStoredNodes(stored.root, ({ run, all, any, not, ...leaves }) => {
    const inheriting = (node: StoredNode): StoredNode => ({ run, ...node });
    return {
      ...leaves,
      query: leaves.query?.trim() ? leaves.query.trim() : undefined,
      run: needsRun(leaves) ? run : undefined,
      ...{ all: all?.map(inheriting), any: any?.map(inheriting), not: not && inheriting(not) },
    };
  });
  const own = root.analysis ?? { id: WHOLE_PROJECT, name: 'Whole project' };
  return JSON.stringify({
    ...stored,
    root: { ...root, model: filter.model, analysis: namesResults ? own : undefined },
  });
}

/** Refuses one that would now find nothing for a reason that cannot be seen. */
export function reviveFilter(project: Project, json: string): Filter {
  const stored = JSON.parse(json) as StoredFilter;
  if (stored.erased)
    throw new SkeinError(
      'input',
      'That search named what only removed documents had, and was erased with them.',
    );
  const current = resolveAnalysis(project, { analysis: stored.root.analysis?.id }).run;
  const root = mapStoredNodes(stored.root, (node) => {
    if (node.run !== undefined && !hasRun(project, node.run))
      throw new SkeinError('input', `That search names clusters of run ${node.run}, which has been deleted.`);
    return { ...node, run: node.run === current ? undefined : node.run };
  });
  return restoreFilter(project, { ...stored, root });
}
