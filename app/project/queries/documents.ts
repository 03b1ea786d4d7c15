import type { documentMethods } from '../../protocol/documents.ts';
import { readDocument, readRows } from '../../store/documents.ts';
import { countByFacet, countByMonth, findDocuments } from '../../store/selection.ts';
import type { Handlers } from '../context.ts';
import { leadingPeople } from './people.ts';

export const documentHandlers: Handlers<typeof documentMethods> = {
  'documents.find': (project, { filter, order }) => findDocuments(project, filter, order),
  'documents.rows': (project, { ids, query }) => readRows(project, ids, { query }),
  'documents.get': (project, { id, query }) => readDocument(project, id, { query }),
  'documents.timeline': (project, { filter }) => countByMonth(project, filter),
  'documents.counts': (project, { filter, facet }) => countByFacet(project, filter, facet),
  'documents.people': (project, { filter, roles, limit }) => leadingPeople(project, filter, limit, roles),
};
