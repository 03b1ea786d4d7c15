import type { ReportTopic } from '../../export/report/report.ts';
import { requireRun } from '../../store/analyses/resolve.ts';
import { readHeading } from '../../store/documents/documents.ts';
import { ROLES } from '../../store/people/people.ts';
import { nodeByDocument } from '../../store/topics/topics.ts';
import { overviewOf } from '../documents/overview.ts';
import { leadingPeople } from '../people/handlers.ts';
import { countByMonth } from '../search/counts.ts';
import { findDocuments, rankByKeywords } from '../search/selection.ts';
import { countByNode, parentByNode } from '../topics/counts.ts';
import type { Exporting } from './scope.ts';
import type { ExportedTopic } from './topics.ts';

const LEADERS = 3;

/** Gives a node its months, its leading people and its most typical document, all from within the scope. */
export function topicFactsReader({
  project,
  filter,
  gate,
}: Exporting): (topic: ExportedTopic) => ReportTopic {
  // The documents are shared out once, since a filter by topic would read all of the run's for each node.
  const run = requireRun(project, filter);
  const [nodeOf, parents] = [nodeByDocument(project, run), parentByNode(project, run)];
  const passing = findDocuments(project, filter);
  const members = Array.from(countByNode(project, run, passing), (count) => new Int32Array(count));
  const filled = new Int32Array(members.length);
  for (const document of passing)
    for (let node = nodeOf[document]; node > 0; node = parents[node])
      members[node][filled[node]++] = document;
  const roles = overviewOf(project).kind === 'patent' ? (['applicant'] as const) : ROLES;
  return (topic) => {
    const documents = members[topic.id];
    const among = { analysis: filter.analysis, run, withSetAside: true, unit: filter.unit, documents };
    const keywords = topic.level > 1 ? topic.keywords : [];
    const best = rankByKeywords(project, findDocuments(project, among, 'typical'), keywords);
    const { id, key, localDate: date, title } = readHeading(project, best[0]);
    return {
      ...topic,
      timeline: countByMonth(project, among),
      people: leadingPeople(project, among, LEADERS, roles).map((person) => ({
        ...gate.person(person),
        documents: person.count,
      })),
      typical: { key: gate.id(id, key), date, title: gate.quote(id, title) },
    };
  };
}
