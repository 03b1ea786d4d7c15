import type { Span } from '../../protocol/documents.ts';

/** A word of a document that some element has too. */
export interface Hit extends Span {
  term: number;
  /** The term of the word before it, stop words aside, or −1. */
  previous: number;
}

export interface HitClause extends Span {
  sentence: number;
  hits: Hit[];
}

export interface ElementQuery {
  /** Term to its share of the element. They add up to 1. */
  weights: Map<number, number>;
  /** `pairKey` of each two neighbouring terms. */
  pairs: Set<number>;
  /** In characters. */
  length: number;
}

export interface Passage extends Span {
  score: number;
  marks: Span[];
}

/** Below this score a passage is not close. */
export const CLOSE = 0.4;
/** The part of a score that words earn only by standing side by side, as they do in the element. */
const PHRASE_SHARE = 0.2;
/** A passage may be this many characters longer than twice its element, and then loses this share of its score. */
const SLACK = { characters: 200, penalty: 0.15 };
/** Fewer characters than this say too little to be judged. */
const SHORTEST = 40;

const pairKey = (first: number, second: number): number => first * 2 ** 20 + second;

export function elementQuery(
  terms: number[],
  weightOf: (term: number) => number,
  length: number,
): ElementQuery {
  const distinct = [...new Set(terms)];
  const total = distinct.reduce((sum, term) => sum + weightOf(term), 0);
  return {
    weights: new Map(distinct.map((term) => [term, weightOf(term) / total])),
    pairs: new Set(terms.slice(1).map((term, at) => pairKey(terms[at], term))),
    length,
  };
}

/** A short run takes in its neighbours in the sentence. */
function withContext(clauses: HitClause[], first: number, last: number): HitClause[] {
  const { start, sentence } = clauses[first];
  if (clauses[last].end - start < SHORTEST) {
    if (clauses.at(last + 1)?.sentence === sentence) return withContext(clauses, first, last + 1);
    if (first > 0 && clauses[first - 1].sentence === sentence) return withContext(clauses, first - 1, last);
  }
  return clauses.slice(first, last + 1);
}

/** The run of clauses within a sentence that has most of the element in the least room, if any is close. */
export function closestPassage(
  { weights, pairs, length }: ElementQuery,
  clauses: HitClause[],
): Passage | undefined {
  const longest = 2 * length + SLACK.characters;
  // One word in common is chance, unless the element has no other.
  const fewest = Math.min(2, weights.size);
  let best: { score: number; first: number; last: number } | undefined;
  const [seen, seenPairs] = [new Set<number>(), new Set<number>()];
  for (const [first, { start, sentence, hits: opening }] of clauses.entries()) {
    if (!opening.some(({ term }) => weights.has(term))) continue;
    seen.clear();
    seenPairs.clear();
    let share = 0;
    for (let last = first; clauses.at(last)?.sentence === sentence; last++) {
      const { end, hits } = clauses[last];
      if (last > first && end - start > longest) break;
      for (const { term, previous } of hits) {
        const weight = weights.get(term);
        if (weight === undefined) continue;
        if (!seen.has(term)) share += weight;
        seen.add(term);
        if (pairs.has(pairKey(previous, term))) seenPairs.add(pairKey(previous, term));
      }
      const phrased = pairs.size > 0 ? seenPairs.size / pairs.size : 1;
      const excess = Math.min(1, Math.max(0, end - start - length) / (longest - length));
      const score = ((1 - PHRASE_SHARE) * share + PHRASE_SHARE * phrased) * (1 - SLACK.penalty * excess);
      if (seen.size >= fewest && score >= CLOSE && score > (best?.score ?? 0)) best = { score, first, last };
    }
  }
  if (!best) return undefined;
  const run = withContext(clauses, best.first, best.last);
  const { start } = run[0];
  const marks = run
    .flatMap(({ hits }) => hits.filter(({ term }) => weights.has(term)))
    .map((hit) => ({ start: hit.start - start, end: hit.end - start }));
  return { start, end: run[run.length - 1].end, score: Math.round(best.score * 1000) / 1000, marks };
}
