import { fold, WORD, wordsOf } from '../../query/words.ts';
import type { Project } from '../project.ts';

/** All that the project's documents are known by. */
export interface Vocabulary {
  words: Set<string>;
  /** Whole addresses, ids, labels and tags. */
  names: Set<string>;
}

/** Only true of a purged index. */
export function readVocabulary(project: Project): Vocabulary {
  const union = (...queries: string[]): Set<string> => new Set(project.column(queries.join(' UNION ALL ')));
  return {
    words: union(
      ...['document', 'party', 'attachment', 'file'].map((index) => `SELECT term FROM ${index}_search_words`),
    ),
    names: union(
      "SELECT iif(address = '', name, address) FROM parties",
      'SELECT key FROM documents',
      'SELECT DISTINCT label FROM document_labels WHERE label NOT NULL',
      'SELECT DISTINCT tag FROM tags',
      'SELECT DISTINCT tag FROM rejections',
    ),
  };
}

const BLANK = '[removed]';
const ADDRESS = /[^\s"“”<>(),;:]+@[^\s"“”<>(),;:]*\w/gu;

/** The words and names that only removed documents had. */
export class LostWords {
  readonly #lost: Vocabulary;
  readonly #kept: Vocabulary;

  constructor(before: Vocabulary, after: Vocabulary) {
    this.#lost = { words: before.words.difference(after.words), names: before.names.difference(after.names) };
    this.#kept = after;
  }

  isName(text: string): boolean {
    return this.#lost.names.has(text);
  }

  areIn(text: string): boolean {
    return this.blankOut(text) !== text;
  }

  /** A search may give a word away by a part of it, as in `zanzib*`. */
  areInQuery(query: string): boolean {
    const isPartOf = (words: Set<string>, part: string): boolean =>
      words.values().some((word) => word.includes(part));
    const parts = wordsOf(query).filter((word) => !this.#kept.words.has(word));
    return (
      this.areIn(query) ||
      parts.some((part) => isPartOf(this.#lost.words, part) && !isPartOf(this.#kept.words, part))
    );
  }

  blankOut(text: string): string {
    const isLost = (address: string): boolean => this.isName(address.toLowerCase());
    return text
      .split(BLANK)
      .map((part) =>
        part
          .replace(ADDRESS, (address) => (isLost(address) ? '\0' : address))
          .replace(WORD, (word) => (this.#lost.words.has(fold(word)) ? BLANK : word))
          .replaceAll('\0', BLANK),
      )
      .join(BLANK);
  }
}
