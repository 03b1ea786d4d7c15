import type { Cleared } from '../../../export/gate.ts';
import { list, type Table } from '../../../export/tables/table.ts';
import { leadingPeople } from '../../people/handlers.ts';
import { exportedClusters } from '../clusters.ts';
import { exportedTopics } from '../topics.ts';
import type { Exporting } from '../scope.ts';

const LEADERS_LISTED = 5;

export function clusters(exporting: Exporting): Cleared<Table> {
  const { project, filter, gate } = exporting;
  const leaders = (id: number): string[] =>
    leadingPeople(project, { ...filter, clusters: [id] }, LEADERS_LISTED).map(
      (person) => gate.person(person).name,
    );
  const nodes = exportedClusters(exporting);
  return gate.table(
    'clusters',
    gate.records(nodes, ({ id }) => [{ cluster: id }]),
    {
      id: ({ id }) => id,
      name: ({ name }) => name,
      size: ({ size }) => size,
      keywords: ({ keywords }) => list(keywords.map(({ word }) => word)),
      stability: ({ stability }) => stability,
      people: ({ id }) => list(leaders(id)),
      note: ({ note }) => note,
      ...(nodes.some((node) => node.new > 0) && { new: (node) => node.new }),
    },
  );
}

export function topics(exporting: Exporting): Cleared<Table> {
  const { gate } = exporting;
  const nodes = exportedTopics(exporting);
  return gate.table(
    'topics',
    gate.records(nodes, ({ cluster }) => [{ cluster }]),
    {
      id: ({ id }) => id,
      parent: ({ parent }) => parent,
      name: ({ name }) => name,
      keywords: ({ keywords }) => list(keywords),
      size: ({ size }) => size,
      ...(nodes.some(({ note }) => note) && { note: ({ note }) => note }),
      ...(nodes.some((node) => node.new > 0) && { new: (node) => node.new }),
    },
  );
}
