import type { documentMethods, Facet } from '../../protocol/documents.ts';
import type { Order } from '../../protocol/filter.ts';
import type { Area } from '../../protocol/overview.ts';
import { documentWithId } from '../../store/documents/documents.ts';
import { countLosses } from '../../store/importing/source-removal.ts';
import type { Handlers } from '../context.ts';
import { readHighlightedDocument, readHighlightedRows } from '../search/highlight.ts';
import { countByFacet, countByMonth, findDocuments } from '../search/selection.ts';
import { leadingPeople } from '../people/handlers.ts';
import { cachedAnswer } from '../search/cached.ts';
import { sharesOfDocument } from '../clusters/document-shares.ts';

const DEPENDS_ON: Record<Order | Facet, Area[]> = {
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
  cluster: ['runs'],
  topic: ['runs'],
  label: ['labels'],
  tag: ['tags'],
  prediction: ['models'],
  custodian: [],
  class: [],
};

export const documentHandlers: Handlers<typeof documentMethods> = {
  'documents.find': (project, { filter, order }) =>
    cachedAnswer(project, { name: `documents by ${order}`, filter, areas: DEPENDS_ON[order] }, () =>
      findDocuments(project, filter, order),
    ).slice(),
  'documents.rows': (project, { ids, query }) => readHighlightedRows(project, ids, query),
  'documents.withIds': (project, { ids }) => ids.map((id) => documentWithId(project, id)),
  'documents.get': (project, { id, query }) => readHighlightedDocument(project, id, query),
  'documents.shares': (project, { id }) => sharesOfDocument(project, id),
  'documents.losses': (project, { filter }) => countLosses(project, [...findDocuments(project, filter)]),
  'documents.timeline': (project, { filter }) =>
    cachedAnswer(project, { name: 'timeline', filter }, () => countByMonth(project, filter)),
  'documents.counts': (project, { filter, facet }) =>
    cachedAnswer(project, { name: `counts by ${facet}`, filter, areas: DEPENDS_ON[facet] }, () =>
      countByFacet(project, filter, facet),
    ),
  'documents.people': (project, { filter, roles, limit }) =>
    cachedAnswer(
      project,
      { name: `leading ${roles?.join() ?? 'people'}`, filter, areas: ['people'], variant: limit },
      () => leadingPeople(project, filter, limit, roles),
    ),
};
