import type { Filter } from '../../protocol/filter.ts';
import type { Topic, topicMethods } from '../../protocol/topics.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import type { Project } from '../../store/project.ts';
import { readTopics } from '../../store/topics/topics.ts';
import { viewRun } from '../clusters/runs.ts';
import type { Handlers } from '../context.ts';
import { countByFacet } from '../search/selection.ts';

export function listTopics(project: Project, filter: Filter): Topic[] {
  const { analysis, run } = resolveAnalysis(project, filter);
  if (run === undefined) return [];
  const tally = (among: Filter): Map<number, number> =>
    new Map(
      countByFacet(project, { ...among, run }, 'topic').map(({ value, count }) => [Number(value), count]),
    );
  const [sizes, counts] = [tally({ analysis, withSetAside: true }), tally(filter)];
  const childrenOf = Map.groupBy(readTopics(project, run), ({ parent }) => parent);
  const withDescendants = ({ id, parent, name, keywords }: Omit<Topic, 'size' | 'count'>): Topic[] => {
    const branches = (childrenOf.get(id) ?? []).map(withDescendants);
    const sum = (own: Map<number, number>, key: 'size' | 'count'): number =>
      branches.reduce((total, [child]) => total + child[key], own.get(id) ?? 0);
    return [
      { id, parent, name, keywords, size: sum(sizes, 'size'), count: sum(counts, 'count') },
      ...branches.flat(),
    ];
  };
  return viewRun(project, run).clusters.flatMap(({ id, name, keywords }) =>
    withDescendants({ id, parent: null, name, keywords: keywords.map(({ word }) => word) }),
  );
}

export const topicHandlers: Handlers<typeof topicMethods> = {
  'topics.list': (project, { filter }) => listTopics(project, filter),
};
