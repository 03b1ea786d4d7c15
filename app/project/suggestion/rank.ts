import type { Steps } from '../../analysis/steps.ts';
import { makeQuery } from '../../analysis/suggestion/features.ts';
import type { Ranker } from '../../analysis/suggestion/learn.ts';
import { createScorer, placeTexts } from '../../analysis/suggestion/methods.ts';
import { explainer, type MatchReasons } from '../../analysis/suggestion/reasons.ts';
import { stackRows, vectorAt } from '../../analysis/suggestion/vectors.ts';
import { tfidf } from '../../analysis/tfidf.ts';
import { topIndices } from '../../numeric/ranking.ts';
import type { SparseMatrix } from '../../numeric/sparse.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_SUGGESTIONS } from '../../protocol/limits.ts';
import type {
  Draft,
  Ranking,
  Reasons,
  Reference,
  SuggestionOptions,
  Suggestions,
} from '../../protocol/suggestion.ts';
import { formatCount } from '../../wording/format.ts';
import { documentWithFingerprint } from '../../store/importing/fingerprints.ts';
import { readTitle } from '../../store/documents/documents.ts';
import { readDay } from '../importing/day.ts';
import { CLAIM_CHARACTERS } from '../preparation/counting.ts';
import { fingerprintOfDraft } from './drafts.ts';
import { familyFinder } from './family.ts';
import { placeMarked, readMarks } from './marks.ts';
import { openingReader } from './openings.ts';
import type { SuggestionIndex } from './suggestion-index.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import { readFamilyOfPatents } from '../../store/families/families.ts';
import { familyFolder } from './fold.ts';

const EXPLAINED = 100;

/** drafts × terms, weighed as the corpus is. */
export function weighDrafts({ corpus, tfidfIndex }: SuggestionIndex, drafts: Draft[]): SparseMatrix {
  const counts = drafts.map(({ title, claims, text }) =>
    corpus.vectorise([title, claims.slice(0, CLAIM_CHARACTERS), text].join('\n')),
  );
  return tfidf(stackRows(counts, corpus.terms.length), tfidfIndex.idf);
}

/** Refuses a request that cannot be met before anything is fitted for it, and returns what ranks it. */
export function planRanking(
  suggestionIndex: SuggestionIndex,
  drafts: Draft[],
  { top, before, family, method, compare, unit, relevant, irrelevant }: SuggestionOptions,
): (fitted: Ranker | undefined) => Steps<Suggestions> {
  const { project, corpus, tfidfIndex, keys } = suggestionIndex;
  if (drafts.length * Math.min(top, keys.length) > MAX_SUGGESTIONS)
    throw new SkeinError(
      'limit',
      `Skein makes at most ${formatCount(MAX_SUGGESTIONS)} suggestions at a time.`,
    );
  const dateOf = dateByDocument(project);
  const dates = Float64Array.from(corpus.documents, (document) => dateOf.at(document) ?? NaN);
  const { late, undated } = tooLate(dates, before);
  const familyOf = familyFinder(suggestionIndex, family);
  const families = readFamilyOfPatents(project);
  const marks = readMarks(suggestionIndex, { relevant, irrelevant }, drafts.length);
  // A result stands for its family, so another publication of it must not take its place.
  const rejected = marks.irrelevant.flatMap((row) =>
    unit === 'family' && families.has(corpus.documents[row]) ? suggestionIndex.groupOf(row) : row,
  );
  const fold = familyFolder(suggestionIndex, unit);

  return function* (fitted) {
    const texts = weighDrafts(suggestionIndex, drafts);
    const placement = yield* placeTexts(tfidfIndex, method, fitted, texts);
    const score = createScorer(tfidfIndex, placement, { method, compare });
    const explain = explainer(tfidfIndex, placement.ranker?.subjects, method === 'blend');
    const openingOf = openingReader(project, corpus);
    const rankings: Ranking[] = [];
    for (const [at, draft] of drafts.entries()) {
      yield { stage: 'Suggesting', done: at, total: drafts.length };
      const own = rowOfDraft(suggestionIndex, draft);
      const relatives = familyOf(draft).filter((row) => row !== own);
      const leftOut = own < 0 ? relatives : [...relatives, own];
      const query = makeQuery(
        tfidfIndex,
        vectorAt(texts, at),
        vectorAt(placement.H, at),
        leftOut,
        openingOf(draft),
      );
      const scores = score(query, marks);
      placeMarked(scores, marks.relevant, rejected);
      // Only after scoring, so that a date strikes documents from the list and never reorders it.
      for (const row of late) scores[row] = 0;
      const folded = fold(scores);
      const rows = query.cosines.some((cosine) => cosine > 0) ? topIndices(scores, top, 0) : [];
      const further = rows.slice(EXPLAINED);
      const reasonsOf = explain(query);
      rankings.push({
        query: draft.id,
        leading: rows.slice(0, EXPLAINED).map((row) => ({
          ...refer(suggestionIndex, row),
          score: scores[row],
          title: readTitle(project, corpus.documents[row]),
          date: Number.isNaN(dates[row]) ? null : dates[row],
          similarity: query.cosines[row],
          reasons: inWords(suggestionIndex, reasonsOf(row)),
          folded: (folded.get(row) ?? []).map((other) => refer(suggestionIndex, other)),
          inferred: families.get(corpus.documents[row])?.inferred ?? null,
        })),
        further: {
          ids: further.map((row) => keys[row]),
          scores: Float32Array.from(further, (row) => scores[row]),
        },
        family: relatives.map((row) => refer(suggestionIndex, row)),
        marks: {
          relevant: marks.relevant.map((row) => refer(suggestionIndex, row)),
          irrelevant: marks.irrelevant.map((row) => refer(suggestionIndex, row)),
        },
        itself: own < 0 ? null : refer(suggestionIndex, own),
      });
    }
    const fittedOn = method === 'blend' ? (fitted?.fittedOn ?? 0) : 0;
    return {
      rankings,
      fittedOn,
      undated,
      ...(families.size > 0 && { unit }),
      revision: suggestionIndex.revision,
    };
  };
}

/** −1 unless it was added to the project. */
export function rowOfDraft({ project, rowOf }: SuggestionIndex, draft: Draft): number {
  const document = documentWithFingerprint(project, fingerprintOfDraft(draft));
  return document === undefined ? -1 : rowOf(document);
}

/** The rows that are not known to be earlier than the day. */
export function tooLate(
  dates: Float64Array,
  before: string | undefined,
): { late: Int32Array; undated: number } {
  if (before === undefined) return { late: new Int32Array(), undated: 0 };
  const day = readDay(before);
  const undated = dates.filter(Number.isNaN).length;
  if (undated === dates.length)
    throw new SkeinError('input', 'The documents have no dates, so the earlier ones cannot be picked out.');
  return {
    late: new Int32Array(dates.length).map((_, row) => row).filter((row) => !(dates[row] < day)),
    undated,
  };
}

function refer({ corpus, keys }: SuggestionIndex, row: number): Reference {
  return { document: corpus.documents[row], id: keys[row] };
}

function inWords(
  suggestionIndex: SuggestionIndex,
  { words, subject, citedBy, cites }: MatchReasons,
): Reasons {
  const spell = (terms: number[]): string[] => terms.map((term) => suggestionIndex.corpus.words[term]);
  const name = (rows: number[]): Reference[] => rows.map((row) => refer(suggestionIndex, row));
  return { words: spell(words), subject: spell(subject), citedBy: name(citedBy), cites: name(cites) };
}
