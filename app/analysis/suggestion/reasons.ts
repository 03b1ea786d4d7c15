import { columnOf } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { type Query, neighboursOf } from './features.ts';
import type { TfidfIndex } from './tfidf-index.ts';
import type { TopicFactors } from './topic-factors.ts';
import { overlap, type SparseVector, vectorAt } from './vectors.ts';

/** The protocol's `Reasons`, as terms and rows. */
export interface MatchReasons {
  words: number[];
  subject: number[];
  citedBy: number[];
  cites: number[];
}

const WORDS = 6;
const KEYWORDS = 4;
const WITNESSES = 3;
/** A subject is named where it alone gives the two at least this cosine. */
const TELLING = 0.15;

/** The terms that add most to the cosine of a text with a document. */
export function sharedTerms(tfidfIndex: TfidfIndex, text: SparseVector, row: number): number[] {
  const { indices, values } = overlap(text, vectorAt(tfidfIndex.text, row));
  return topIndices(values, WORDS, 0).map((at) => indices[at]);
}

/** Names only what the method looks at: subjects if it has them, and citations if it `followsLinks`. */
export function explainer(
  tfidfIndex: TfidfIndex,
  subjects: TopicFactors | undefined,
  followsLinks: boolean,
): (query: Query) => (row: number) => MatchReasons {
  const keywords: (number[] | undefined)[] = [];
  const sharedSubject = (h: SparseVector, row: number): number[] => {
    if (!subjects) return [];
    const { indices, values } = overlap(h, vectorAt(subjects.profiles, row));
    return topIndices(values, 1, TELLING * Math.hypot(...h.values)).flatMap(
      (at) => (keywords[indices[at]] ??= topIndices(columnOf(subjects.W, indices[at]), KEYWORDS, 0)),
    );
  };

  return ({ text, cosines, h }) => {
    const neighbours = followsLinks ? Array.from(neighboursOf(cosines).indices) : [];
    const [citedBy, cites] = [
      witnesses(tfidfIndex.citations, neighbours),
      witnesses(tfidfIndex.citers, neighbours),
    ];
    return (row) => ({
      words: sharedTerms(tfidfIndex, text, row),
      subject: sharedSubject(h, row),
      citedBy: citedBy.get(row) ?? [],
      cites: cites.get(row) ?? [],
    });
  };
}

/** From each document to the first few of `neighbours` that lead to it. */
function witnesses(links: SparseMatrix, neighbours: number[]): Map<number, number[]> {
  const found = new Map<number, number[]>();
  for (const neighbour of neighbours) {
    for (const row of vectorAt(links, neighbour).indices) {
      const earlier = found.get(row) ?? [];
      if (earlier.length < WITNESSES) found.set(row, [...earlier, neighbour]);
    }
  }
  return found;
}
