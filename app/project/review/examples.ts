// What a tag is learnt from.

import type { Judgements } from '../../analysis/review/ranker.ts';
import { parseQuery } from '../../query/parse.ts';
import { matchesOf, wantedBy } from '../../query/tree.ts';
import type { Project } from '../../store/project.ts';
import { readDecisions, readHandled } from '../../store/review/decisions.ts';
import { cachedAnswer } from '../search/cached.ts';
import { isTextual } from '../search/query-filter.ts';
import { findDocuments } from '../search/selection.ts';
import type { RankerInput } from './ranker-input.ts';

/** Nobody read the documents of a larger edit. */
const MOST_READ_AT_ONCE = 200;
/** Work from before a tag's first use did not look for it, so it serves only until the tag has this many noes. */
const ENOUGH_NOES = 10;
/** A search's best hits stand in for yeses until there is one. Its words count until there are this many. */
const ENOUGH_YESES = 5;

/** By row of the features. */
export interface TagExamples {
  yes: number[];
  no: number[];
  /** Reviewed for something else, and not given the tag. */
  passedOver: number[];
}

export function examplesOf(project: Project, { rowOf }: RankerInput, tag: string): TagExamples {
  const rowsOf = (documents: number[]): number[] =>
    documents.flatMap((document) => rowOf.get(document) ?? []);
  const decisions = readDecisions(project, tag);
  const answered = (yes: number): number[] =>
    rowsOf(decisions.flatMap((decision) => (decision.yes === yes ? decision.document : [])));
  const [yes, no] = [answered(1), answered(0)];
  const since = no.length >= ENOUGH_NOES ? (decisions[0].made_at ?? '') : '';
  const decided = new Set([...yes, ...no]);
  const handled = rowsOf(readHandled(project, since, MOST_READ_AT_ONCE));
  return { yes, no, passedOver: handled.filter((row) => !decided.has(row)) };
}

/** Undefined where there is no example, and no search that finds a document or has a known word. */
export function judgementsOf(
  project: Project,
  input: RankerInput,
  { yes, no, passedOver }: TagExamples,
  query = '',
): Judgements | undefined {
  const parsed = yes.length < ENOUGH_YESES ? parseQuery(query) : undefined;
  const wantsAllItsWords =
    parsed && isTextual(parsed) && wantedBy(parsed).length === matchesOf(parsed).length;
  const terms = wantsAllItsWords ? input.vectorise(query) : undefined;
  const queryTerms = terms?.indices.length ? terms : undefined;
  const positives = yes.length === 0 && parsed ? bestHits(project, input, query, no) : yes;
  if (positives.length === 0 && !queryTerms) return undefined;
  return { positives, negatives: [...no, ...passedOver], queryTerms };
}

function bestHits(project: Project, { rowOf }: RankerInput, query: string, rejected: number[]): number[] {
  const hits = cachedAnswer(project, { name: 'first examples', filter: { query } }, () =>
    findDocuments(project, { query }, 'relevance'),
  );
  const isRejected = new Set(rejected);
  return Array.from(hits)
    .flatMap((document) => rowOf.get(document) ?? [])
    .filter((row) => !isRejected.has(row))
    .slice(0, ENOUGH_YESES);
}
