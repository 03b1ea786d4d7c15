import type { Candidate } from '../../analysis/claims/columns.ts';
import { cosinesWith } from '../../analysis/suggestion/tfidf-index.ts';
import { vectorAt } from '../../analysis/suggestion/vectors.ts';
import { topIndices } from '../../numeric/ranking.ts';
import type { Match } from '../../protocol/claims.ts';
import type { Task } from '../../protocol/progress.ts';
import { findDocuments } from '../search/selection.ts';
import { weighDrafts } from '../suggestion/rank.ts';
import type { SuggestionIndex } from '../suggestion/suggestion-index.ts';
import type { ElementMatcher } from './matcher.ts';

export interface Found extends Candidate {
  row: number;
  cells: (Match | null)[];
  /** How well it matches the whole claim. */
  overall: number;
}

/** Reading stops here, so that a chart of a large corpus still comes within a minute. */
const MOST_CHARACTERS = 100_000_000;
const DOCUMENTS_A_STEP = 50;
/** A word that more documents have says little about which to read first. */
const RARE = 50;

/** The whole claim's cosines, and then each element's. */
function cosinesOf(index: SuggestionIndex, elements: string[]): Float32Array[] {
  const texts = [elements.join('\n'), ...elements];
  const vectors = weighDrafts(
    index,
    texts.map((text) => ({ id: '', title: '', text, claims: '', family: '' })),
  );
  return texts.map((_, at) => cosinesWith(index.tfidfIndex, vectorAt(vectors, at)));
}

/** By each document's best rank for the claim or for any one element, after those that have one of its rare words. */
function readingOrder(
  index: SuggestionIndex,
  rows: number[],
  cosines: Float32Array[],
  rareWords: string[],
): number[] {
  const ranks = new Int32Array(index.keys.length).fill(index.keys.length);
  for (const scores of cosines)
    for (const [rank, row] of topIndices(scores, scores.length, 0).entries())
      ranks[row] = Math.min(ranks[row], rank);
  for (const word of new Set(rareWords)) {
    const documents = findDocuments(index.project, { query: `"${word}"` });
    if (documents.length <= RARE) for (const row of documents.map(index.rowOf)) if (row >= 0) ranks[row] = -1;
  }
  return rows.toSorted((first, second) => ranks[first] - ranks[second]);
}

export interface Search {
  matcher: ElementMatcher;
  elements: string[];
  /** The rows that may be charted. */
  eligible: number[];
  /** Those of them that the analyst named, which are found even with nothing close. */
  named: number[];
}

/** The documents with a close passage to some element, the best for the whole claim first. */
export async function searchPassages(
  index: SuggestionIndex,
  { matcher, elements, eligible, named }: Search,
  task: Task,
): Promise<{ found: Found[]; read: number; described: number }> {
  const cosines = cosinesOf(index, elements);
  const total = matcher.weights.reduce((sum, weight) => sum + weight, 0);
  const found: Found[] = [];
  let [read, described, characters] = [0, 0, 0];
  for (const row of new Set([...named, ...readingOrder(index, eligible, cosines, matcher.rareWords)])) {
    if (characters > MOST_CHARACTERS) break;
    if (read++ % DOCUMENTS_A_STEP === 0)
      await task.step({ stage: 'Finding passages', done: read, total: eligible.length });
    const { cells, ...size } = matcher.match(row);
    characters += size.characters;
    described += Number(size.described);
    if (!cells.some(Boolean) && !named.includes(row)) continue;
    const scores = cells.map((cell) => cell?.score ?? 0);
    const coverage = scores.reduce((sum, score, at) => sum + score * matcher.weights[at], 0) / total;
    found.push({ row, cells, scores, group: index.corpus.groups[row], overall: coverage + cosines[0][row] });
  }
  found.sort((first, second) => second.overall - first.overall || first.row - second.row);
  return { found, read, described };
}
