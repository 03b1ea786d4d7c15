import type { Cleared } from '../../../export/gate.ts';
import type { Table } from '../../../export/tables/table.ts';
import { countAttachments } from '../../../store/attachments/outcomes.ts';
import { resolveAnalysis } from '../../../store/analyses/resolve.ts';
import { countDocumentsWithLabelConflicts } from '../../../store/importing/imported-labels.ts';
import { countLinks } from '../../../store/documents/overview.ts';
import { readPeople } from '../../../store/people/people.ts';
import { overviewOf } from '../../documents/overview.ts';
import { readOwners } from '../../owners/owners.ts';
import type { Exporting } from '../scope.ts';
import { attachments } from './attachments.ts';
import { clusters, topics } from './clusters.ts';
import { documents, links, predictions, terms } from './documents.ts';
import { labelConflicts, ledger, sources } from './ledger.ts';
import { owners } from './owners.ts';
import { correspondents, people } from './people.ts';
import { custodians, domains, ties } from './ties.ts';

export const TABLES = {
  documents,
  clusters,
  topics,
  people,
  owners,
  correspondents,
  ties,
  domains,
  custodians,
  predictions,
  links,
  attachments,
  ledger,
  sources,
  'label-conflicts': labelConflicts,
  terms,
} satisfies Record<string, (exporting: Exporting) => Cleared<Table>>;

/** Every table that the project has something for. */
export function allTables(exporting: Exporting): Cleared<Table>[] {
  const { project, filter, gate } = exporting;
  // These tell how the project was put together, which a part of it is seldom meant to.
  const isWhole = gate.covers('project');
  return [
    filter.run !== undefined && clusters,
    documents,
    readPeople(project).size > 0 && people,
    resolveAnalysis(project, filter).model !== undefined && predictions,
    countLinks(project).links > 0 && links,
    isWhole && ledger,
    isWhole && sources,
    overviewOf(project).kind === 'mail' && correspondents,
    isWhole && countDocumentsWithLabelConflicts(project) > 0 && labelConflicts,
    countAttachments(project).total > 0 && attachments,
    readOwners(project).size > 0 && owners,
  ].flatMap((table) => (table ? table(exporting) : []));
}
