import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import type { documentMethods } from '../../protocol/documents.ts';
import type { Filter, Order } from '../../protocol/filter.ts';
import type { Area } from '../../protocol/overview.ts';
import { PATENT_ORDERS, recordOf } from '../../protocol/patent-facts.ts';
import { listColumns } from '../../store/documents/columns.ts';
import { documentWithId } from '../../store/documents/documents.ts';
import { countLosses } from '../../store/importing/source-removal.ts';
import type { Project } from '../../store/project.ts';
import { FACET_AREAS } from '../../store/search/selection.ts';
import type { Handlers } from '../context.ts';
import { readHighlightedDocument, readHighlightedRows } from '../search/highlight.ts';
import { countByColumn, countByFacet, countByMonth, countKnownFacts } from '../search/counts.ts';
import { findCounted, findDocuments } from '../search/selection.ts';
import { columnLeaf, factLeaf, findColumn } from '../search/fact-leaves.ts';
import { leadingPeople } from '../people/handlers.ts';
import { cachedAnswer } from '../search/cached.ts';
import { sharesOfDocument } from '../clusters/document-shares.ts';
import { findFolded } from '../families/fold.ts';

const ORDER_AREAS: Record<Order, Area[]> = {
  relevance: [],
  newest: [],
  oldest: [],
  title: [],
  typical: ['runs'],
  varied: ['runs'],
  likely: ['models'],
  uncertain: ['models'],
  drawn: ['labels'],
  listed: [],
  ...recordOf(PATENT_ORDERS, () => []),
};

/** The result is shared, and must not be changed. */
function findListed(project: Project, filter: Filter, order: Order): Int32Array {
  return cachedAnswer(project, { name: `documents by ${order}`, filter, areas: ORDER_AREAS[order] }, () =>
    findCounted(project, filter, order),
  );
}

export const documentHandlers: Handlers<typeof documentMethods> = {
  'documents.find': (project, { filter, order }) => findListed(project, filter, order).slice(),
  'documents.count': (project, { filter }) => findCounted(project, filter).length,
  'documents.page'(project, { filter, order, start, end }) {
    const ids = findListed(project, filter, order);
    return { total: ids.length, ids: ids.slice(start, end) };
  },
  'documents.position': (project, { filter, order, id }) => findListed(project, filter, order).indexOf(id),
  'documents.folded': (project, { filter, order }) => [...findFolded(project, filter, order)],
  'documents.rows': (project, { ids, query }) => readHighlightedRows(project, ids, query),
  'documents.withIds': (project, { ids }) => ids.map((id) => documentWithId(project, id)),
  'documents.get': (project, { id, query }) => readHighlightedDocument(project, id, query),
  'documents.shares': (project, { id }) => sharesOfDocument(project, id),
  'documents.losses': (project, { filter }) => countLosses(project, [...findDocuments(project, filter)]),
  'documents.timeline': (project, { filter }) =>
    cachedAnswer(project, { name: 'timeline', filter }, () => countByMonth(project, filter)),
  'documents.counts': (project, { filter, facet }) =>
    cachedAnswer(project, { name: `counts by ${facet}`, filter, areas: FACET_AREAS[facet] }, () =>
      countByFacet(project, filter, facet),
    ),
  'documents.columns': (project) => listColumns(project),
  'documents.columnCounts': (project, { filter, column }) =>
    countByColumn(project, filter, findColumn(project, column)),
  'documents.coverage': (project, { filter }) =>
    cachedAnswer(project, { name: 'coverage', filter }, () => countKnownFacts(project, filter)),
  'documents.condition': (project, { on, text }) =>
    on === 'column'
      ? columnLeaf(project, text)
      : factLeaf(project, on, text, () =>
          countByFacet(project, { analysis: WHOLE_PROJECT, withSetAside: true }, on).map(
            ({ value }) => value,
          ),
        ),
  'documents.people': (project, { filter, roles, limit }) =>
    cachedAnswer(
      project,
      { name: `leading ${roles?.join() ?? 'people'}`, filter, areas: ['people'], variant: limit },
      () => leadingPeople(project, filter, limit, roles),
    ),
};
