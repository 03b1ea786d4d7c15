import {
  closestPassage,
  type ElementQuery,
  elementQuery,
  type Hit,
  type HitClause,
} from '../../analysis/claims/passages.ts';
import { entriesIn } from '../../analysis/suggestion/vectors.ts';
import { clausesOf } from '../../corpus/claims/clauses.ts';
import { splitClaims } from '../../corpus/claims/tree.ts';
import type { TextReader } from '../../corpus/text/sentences.ts';
import type { Match } from '../../protocol/claims.ts';
import type { Span } from '../../protocol/documents.ts';
import { readDescription } from '../../store/patents/details.ts';
import { readBody } from '../../store/preparation/preparation.ts';
import { readingOf } from '../preparation/sentences.ts';
import type { SuggestionIndex } from '../suggestion/suggestion-index.ts';

/** A stretch of a document that no passage leaves. */
interface Section extends Span {
  text: string;
  place: string;
}

export interface MatchedDocument {
  cells: (Match | null)[];
  characters: number;
  described: boolean;
}

const whole = (text: string, place: string): Section => ({ text, place, start: 0, end: text.length });

/** Finds the closest passage of a document to each element. */
export class ElementMatcher {
  readonly queries: ElementQuery[];
  /** Each element's weight in the claim: the sum of its words' weights. */
  readonly weights: number[];
  /** The elements' words that the models do not know, since at most one document has them early on. */
  readonly rareWords: string[];
  readonly #index: SuggestionIndex;
  readonly #reader: TextReader;
  readonly #language: number;
  readonly #terms = new Map<string, number>();

  constructor(index: SuggestionIndex, elements: string[]) {
    this.#index = index;
    this.#reader = readingOf(index.project).reader;
    this.#language = this.#reader.languageOf(elements.join(' '));
    const columns = new Map(index.corpus.terms.map((stem, column) => [stem, column]));
    const words = elements.map((element) =>
      this.#reader
        .words(element, this.#language)
        .flatMap(({ stem, spelling }) => (stem ? { stem, spelling } : [])),
    );
    const stems = [...new Set(words.flat().map(({ stem }) => stem))];
    const idf = stems.map((stem, term) => {
      this.#terms.set(stem, term);
      const column = columns.get(stem);
      const frequency = column === undefined ? 1 : entriesIn(index.tfidfIndex.postings, column);
      return Math.log(1 + index.keys.length / Math.max(1, frequency));
    });
    const terms = words.map((own) => own.map(({ stem }) => stems.indexOf(stem)));
    this.queries = terms.map((own, at) => elementQuery(own, (term) => idf[term], elements[at].length));
    this.weights = terms.map((own) => [...new Set(own)].reduce((sum, term) => sum + idf[term], 0));
    this.rareWords = words.flat().flatMap(({ stem, spelling }) => (columns.has(stem) ? [] : spelling));
  }

  match(row: number): MatchedDocument {
    const { project, corpus, keys } = this.#index;
    const document = corpus.documents[row];
    const { title, text, claims } = readBody(project, document);
    const description = readDescription(project, document);
    const sections = [
      whole(text, claims || description ? 'abstract' : 'text'),
      ...splitClaims(claims).map(({ number, start, end }) => ({
        text: claims,
        start,
        end,
        place: `claim ${number}`,
      })),
      ...description.split('\n').map((paragraph) => whole(paragraph, 'description')),
      whole(title, 'title'),
    ];
    const cells: (Match | null)[] = this.queries.map(() => null);
    for (const section of sections) {
      const clauses = this.#clausesOf(section);
      for (const [at, query] of this.queries.entries()) {
        const found = closestPassage(query, clauses);
        if (!found || found.score <= (cells[at]?.score ?? 0)) continue;
        const { start, end, score, marks } = found;
        cells[at] = {
          id: keys[row],
          passage: section.text.slice(start, end),
          score,
          place: section.place,
          marks,
          document,
        };
      }
    }
    return {
      cells,
      characters: text.length + claims.length + description.length,
      described: description !== '',
    };
  }

  #clausesOf(section: Section): HitClause[] {
    const hits: Hit[] = [];
    let [end, previous] = [section.start, -1];
    for (const { spelling, stem, gap } of this.#reader.words(
      section.text.slice(section.start, section.end),
      this.#language,
    )) {
      end += gap.length + spelling.length;
      if (!stem) continue;
      const term = this.#terms.get(stem) ?? -1;
      if (term >= 0) hits.push({ start: end - spelling.length, end, term, previous });
      previous = term;
    }
    if (hits.length === 0) return [];
    let next = 0;
    return clausesOf(section.text, section).map(({ start, end, sentence }) => {
      const first = next;
      while (next < hits.length && hits[next].end <= end) next++;
      return { start, end, sentence, hits: hits.slice(first, next) };
    });
  }
}
