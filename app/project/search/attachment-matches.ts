// Which of a document's attachments a query matches, and where.

import type { AttachmentMatch } from '../../protocol/attachment-views.ts';
import type { DocumentRow } from '../../protocol/documents.ts';
import { findEarlyInText, findInText } from '../../query/find-in-text.ts';
import { mergeSpans } from '../../query/spans.ts';
import { type Match, type Pattern, patternsOf } from '../../query/tree.ts';
import {
  readAttachmentRows,
  readAttachmentText,
  shownName,
  type AttachmentRow,
} from '../../store/attachments/views.ts';
import { snippetOf } from '../../store/documents/snippet.ts';
import type { Project } from '../../store/project.ts';
import { WordIndex } from '../../store/search/word-index.ts';

type Snippet = Pick<AttachmentMatch, 'snippet' | 'snippetMatches'>;

const NO_SNIPPET: Snippet = { snippet: '', snippetMatches: [] };

export function patternsInFiles(wanted: Match[]): Pattern[] {
  return patternsOf(wanted, undefined, 'attachment-text');
}

/** A loose document's file is its own text, and so no attachment. */
export function attachmentMatcher(
  project: Project,
  wanted: Match[],
): (document: Pick<DocumentRow, 'id' | 'kind'>) => AttachmentMatch[] {
  const inNames = patternsOf(wanted, undefined, 'attachment');
  const inTexts = patternsInFiles(wanted);
  if (inNames.length + inTexts.length === 0) return () => [];
  const snippetIn = project.cached('snippets of files', ['corpus'], inTexts, () =>
    snippetReader(project, inTexts),
  );
  return (document) =>
    readAttachmentRows(project, document.id)
      .filter(({ parent }) => document.kind === 'mail' || parent !== null)
      .flatMap((attachment) => {
        const { id, name } = attachment;
        const match = {
          id,
          name: shownName(name),
          nameMatches: mergeSpans(findInText(name, inNames)),
          ...snippetIn(attachment),
        };
        return match.snippet !== '' || match.nameMatches.length > 0 ? match : [];
      })
      .sort((first, second) => Number(first.snippet === '') - Number(second.snippet === ''));
}

/** The index says which texts match, so that no other is read, and a file that many carry is read once. */
function snippetReader(project: Project, patterns: Pattern[]): (attachment: AttachmentRow) => Snippet {
  const any: Pattern = { type: 'any', parts: patterns };
  const files = new Set(new WordIndex(project, 'file_search').find(any));
  const known = new Map<number, Snippet>();
  const read = (attachment: AttachmentRow): Snippet => {
    const text = readAttachmentText(project, attachment);
    const matches = mergeSpans(findEarlyInText(text, patterns));
    return matches.length > 0 ? snippetOf(text, matches) : NO_SNIPPET;
  };
  return (attachment) => {
    const { file } = attachment;
    if (file === null || !files.has(file)) return NO_SNIPPET;
    // A piece of a string would keep the whole text in memory.
    const snippet = known.get(file) ?? structuredClone(read(attachment));
    known.set(file, snippet);
    return snippet;
  };
}
