import type { Filter } from '../../protocol/filter.ts';
import type { Topic, topicMethods } from '../../protocol/topics.ts';
import { resolveAnalysis } from '../../store/analyses/resolve.ts';
import { readAnnotations } from '../../store/clusters/annotations.ts';
import type { Project } from '../../store/project.ts';
import { nodeByDocument, readTopics } from '../../store/topics/topics.ts';
import { viewRun } from '../clusters/runs.ts';
import type { Handlers } from '../context.ts';
import { cachedAnswer } from '../search/cached.ts';
import { countedAs, findDocuments, unitOf } from '../search/selection.ts';
import { countByNode, countUnitsByNode, sizeByNode } from './counts.ts';
import { topicTimeline } from './timeline.ts';
import { listNew } from '../../store/placing/placements.ts';

export function listTopics(project: Project, filter: Filter): Topic[] {
  const { run } = resolveAnalysis(project, filter);
  if (run === undefined) return [];
  const { clusters } = viewRun(project, run);
  const folds = unitOf(project, filter) === 'family';
  const sizes = folds
    ? countUnitsByNode(project, run, nodeByDocument(project, run).keys(), countedAs(project, filter))
    : sizeByNode(project, run);
  // The window asks for the whole tree and the filtered one in turn, and again at every letter of a note.
  const name = Object.keys(filter).every((key) => key === 'run') ? 'whole tree' : 'filtered tree';
  const [counts, newCounts] = cachedAnswer(project, { name, filter, areas: ['runs'], variant: run }, () => {
    const passing = findDocuments(project, { ...filter, run });
    const isNew = new Set(listNew(project, run));
    return [passing, isNew.size > 0 ? passing.filter((document) => isNew.has(document)) : []].map(
      (documents) =>
        folds
          ? countUnitsByNode(project, run, documents, countedAs(project, filter))
          : countByNode(project, run, documents),
    );
  });
  const annotations = readAnnotations(project, run);
  const childrenOf = Map.groupBy(readTopics(project, run), ({ parent }) => parent);
  const withDescendants = (node: Pick<Topic, 'id' | 'parent' | 'name' | 'keywords'>): Topic[] => {
    const { id, parent, keywords } = node;
    const { name = '', note = '' } = annotations.get(id) ?? {};
    const annotation = { name: name || node.name, named: name !== '', note };
    return [
      { id, parent, ...annotation, keywords, size: sizes[id], count: counts[id], new: newCounts[id] },
      ...(childrenOf.get(id) ?? []).flatMap(withDescendants),
    ];
  };
  return clusters.flatMap(({ id, name, keywords }) =>
    withDescendants({ id, parent: null, name, keywords: keywords.map(({ word }) => word) }),
  );
}

export const topicHandlers: Handlers<typeof topicMethods> = {
  'topics.list': (project, { filter }) => listTopics(project, filter),
  'topics.timeline': (project, { filter, nodes }) => topicTimeline(project, filter, nodes),
};
