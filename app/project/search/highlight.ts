// Where a query matches in a document. The index keeps no text, so it cannot say.

import type { AttachmentText } from '../../protocol/attachment-views.ts';
import type { DocumentRow, DocumentView, Participant, Span, TextMatches } from '../../protocol/documents.ts';
import { type Field, FIELDS } from '../../query/fields.ts';
import { findInText } from '../../query/find-in-text.ts';
import { parseQuery } from '../../query/parse.ts';
import { mergeSpans } from '../../query/spans.ts';
import { type Match, patternsOf, wantedBy } from '../../query/tree.ts';
import { readAttachment, readAttachmentText } from '../../store/attachments/views.ts';
import { readDocument, readRows } from '../../store/documents/documents.ts';
import type { Project } from '../../store/project.ts';
import { readSpellingsOf, type Searchable } from '../../store/search/lookups.ts';
import { attachmentMatcher, patternsInFiles } from './attachment-matches.ts';
import { ownSpansOf, type TextPart } from './own.ts';
import { findParties, findPartiesAtDomain } from './people.ts';

export function readHighlightedRows(project: Project, ids: Iterable<number>, query: string): DocumentRow[] {
  const wanted = readWanted(query);
  const matchAttachments = attachmentMatcher(project, wanted);
  return readRows(project, ids, { highlight: (document) => matchesIn(document, wanted) }).map((row) => ({
    ...row,
    attachmentMatches: matchAttachments(row),
  }));
}

export function readHighlightedDocument(project: Project, id: number, query: string): DocumentView {
  const wanted = readWanted(query);
  const view = readDocument(project, id, { highlight: (document) => matchesIn(document, wanted) });
  return {
    ...view,
    attachmentMatches: attachmentMatcher(project, wanted)(view),
    participantMatches: view.participants.map(asksFor(project, wanted)),
  };
}

export function readHighlightedAttachment(project: Project, id: number, query: string): AttachmentText {
  const text = readAttachmentText(project, readAttachment(project, id));
  return { text, matches: mergeSpans(findInText(text, patternsInFiles(readWanted(query)))) };
}

function readWanted(text: string): Match[] {
  const query = parseQuery(text);
  return query ? wantedBy(query) : [];
}

function matchesIn(document: Searchable, wanted: Match[]): TextMatches {
  const own = patternsOf(wanted, 'own');
  const inPart = (part: TextPart, ...fields: Field[]): Span[] =>
    mergeSpans([
      ...findInText(document[part], patternsOf(wanted, undefined, ...fields)),
      ...(own.length > 0 ? findInText(document[part], own, ownSpansOf(document, part)) : []),
    ]);
  return {
    title: inPart('title', 'title', 'subject'),
    text: document.kind === 'mail' ? inPart('text') : inPart('text', 'attachment-text'),
    claims: inPart('claims', 'claims'),
  };
}

function asksFor(project: Project, wanted: Match[]): (participant: Participant) => boolean {
  const named = project.cached('highlighted parties', ['corpus', 'people'], wanted, () =>
    wanted.flatMap(({ field, pattern }) => {
      const roles = field && FIELDS[field].roles;
      if (!roles && field !== 'domain') return [];
      return { roles, parties: new Set((roles ? findParties : findPartiesAtDomain)(project, pattern)) };
    }),
  );
  const anywhere = patternsOf(wanted, undefined);
  return ({ party, role }) =>
    named.some(({ parties, roles }) => parties.has(party) && (roles?.includes(role) ?? true)) ||
    readSpellingsOf(project, [party]).some(({ name, address }) =>
      [name, address].some((text) => findInText(text, anywhere).length > 0),
    );
}
