import { ownSpans } from '../../corpus/cleaning/own-text.ts';
import { readSubject } from '../../corpus/cleaning/subjects.ts';
import type { Span } from '../../protocol/documents.ts';
import type { Pattern } from '../../query/tree.ts';
import { WORD } from '../../query/words.ts';
import type { Project } from '../../store/project.ts';
import { readSearchable, type Searchable } from '../../store/search/lookups.ts';
import { WordIndex } from '../../store/search/word-index.ts';

export const TEXT_PARTS = ['title', 'text', 'claims'] as const;
export type TextPart = (typeof TEXT_PARTS)[number];

/** Only mail quotes. The subject of a reply or a forward was chosen by someone else. */
export function ownSpansOf(document: Searchable, part: TextPart): Span[] {
  const whole = [{ start: 0, end: document[part].length }];
  if (document.kind !== 'mail') return whole;
  if (part === 'text') return ownSpans(document.text, document.removed);
  return readSubject(document.title).relation === 'new' ? whole : [];
}

/** Cleaning depends on the whole corpus, so the index cannot hold its outcome: the documents that match are read. */
export function findInOwnText(project: Project, pattern: Pattern): number[] {
  const index = new WordIndex(project, 'document_search');
  return TEXT_PARTS.flatMap((part) => {
    const known = project.cached(`own words of ${part}`, ['corpus'], null, () => new Map<number, Span[]>());
    const wordsOf = (id: number): Span[] => {
      const document = readSearchable(project, id);
      const ranges = toWordRanges(document[part], ownSpansOf(document, part));
      known.set(id, ranges);
      return ranges;
    };
    return index.findAmong(pattern, part, new Set(index.find(pattern, [part])), (id, word) =>
      (known.get(id) ?? wordsOf(id)).some(({ start, end }) => start <= word && word < end),
    );
  });
}

/** From characters to the numbers of the words that end among them. */
function toWordRanges(text: string, spans: Span[]): Span[] {
  const word = new RegExp(WORD);
  let [count, hasNext] = [0, word.test(text)];
  const countUpTo = (offset: number): number => {
    for (; hasNext && word.lastIndex <= offset; count++) hasNext = word.test(text);
    return count;
  };
  return spans.map(({ start, end }) => ({
    start: countUpTo(start),
    end: end === text.length ? Infinity : countUpTo(end),
  }));
}
