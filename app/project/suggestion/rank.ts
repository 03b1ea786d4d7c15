import type { Steps } from '../../analysis/steps.ts';
import { enquire } from '../../analysis/suggestion/evidence.ts';
import type { Knowledge } from '../../analysis/suggestion/learn.ts';
import { createScorer, placeTexts } from '../../analysis/suggestion/methods.ts';
import { explainer, type Grounds } from '../../analysis/suggestion/reasons.ts';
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
import { formatCount } from '../../protocol/wording.ts';
import { documentWithFingerprint } from '../../store/importing/intake.ts';
import { readTitle } from '../../store/suggestion/suggestion.ts';
import { readDay } from '../importing/day.ts';
import { CLAIM_CHARACTERS } from '../preparation/text.ts';
import { fingerprintOfDraft } from './drafts.ts';
import { familyFinder } from './family.ts';
import type { Library } from './library.ts';

const EXPLAINED = 100;

/** drafts × terms, weighed as the corpus is. */
export function weighDrafts({ corpus, shelf }: Library, drafts: Draft[]): SparseMatrix {
  const counts = drafts.map(({ title, claims, text }) =>
    corpus.vectorise([title, claims.slice(0, CLAIM_CHARACTERS), text].join('\n')),
  );
  return tfidf(stackRows(counts, corpus.terms.length), shelf.idf);
}

/** Refuses a request that cannot be met before anything is fitted for it, and returns what ranks it. */
export function planRanking(
  library: Library,
  drafts: Draft[],
  { top, before, family, method, compare }: SuggestionOptions,
): (fitted: Knowledge | undefined) => Steps<Suggestions> {
  const { project, corpus, shelf, keys } = library;
  if (drafts.length * Math.min(top, keys.length) > MAX_SUGGESTIONS)
    throw new SkeinError(
      'limit',
      `Skein makes at most ${formatCount(MAX_SUGGESTIONS)} suggestions at a time.`,
    );
  const { late, undated } = tooLate(corpus.dates, before);
  const familyOf = familyFinder(library, family);

  return function* (fitted) {
    const texts = weighDrafts(library, drafts);
    const placement = yield* placeTexts(shelf, method, fitted, texts);
    const score = createScorer(shelf, placement, { method, compare });
    const explain = explainer(shelf, placement.knowledge?.subjects, method === 'blend');
    const rankings: Ranking[] = [];
    for (const [at, draft] of drafts.entries()) {
      yield { stage: 'Suggesting', done: at, total: drafts.length };
      const own = rowOfDraft(library, draft);
      const relatives = familyOf(draft).filter((row) => row !== own);
      const leftOut = own < 0 ? relatives : [...relatives, own];
      const enquiry = enquire(shelf, vectorAt(texts, at), vectorAt(placement.H, at), leftOut);
      const scores = score(enquiry);
      // Only after scoring, so that a date strikes documents from the list and never reorders it.
      for (const row of late) scores[row] = 0;
      const rows = enquiry.cosines.some((cosine) => cosine > 0) ? topIndices(scores, top, 0) : [];
      const further = rows.slice(EXPLAINED);
      const groundsOf = explain(enquiry);
      rankings.push({
        query: draft.id,
        leading: rows.slice(0, EXPLAINED).map((row) => ({
          ...refer(library, row),
          score: scores[row],
          title: readTitle(project, corpus.documents[row]),
          date: Number.isNaN(corpus.dates[row]) ? null : corpus.dates[row],
          similarity: enquiry.cosines[row],
          reasons: inWords(library, groundsOf(row)),
        })),
        further: {
          ids: further.map((row) => keys[row]),
          scores: Float32Array.from(further, (row) => scores[row]),
        },
        family: relatives.map((row) => refer(library, row)),
        itself: own < 0 ? null : refer(library, own),
      });
    }
    const fittedOn = method === 'blend' ? (fitted?.fittedOn ?? 0) : 0;
    return { rankings, fittedOn, undated, revision: library.revision };
  };
}

/** −1 unless it was added to the project. */
function rowOfDraft({ project, rowOf }: Library, draft: Draft): number {
  const document = documentWithFingerprint(project, fingerprintOfDraft(draft));
  return document === undefined ? -1 : rowOf(document);
}

/** The rows that are not known to be earlier than the day. */
function tooLate(dates: Float64Array, before: string | undefined): { late: Int32Array; undated: number } {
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

function refer({ corpus, keys }: Library, row: number): Reference {
  return { document: corpus.documents[row], id: keys[row] };
}

function inWords(library: Library, { words, subject, citedBy, cites }: Grounds): Reasons {
  const spell = (terms: number[]): string[] => terms.map((term) => library.corpus.words[term]);
  const name = (rows: number[]): Reference[] => rows.map((row) => refer(library, row));
  return { words: spell(words), subject: spell(subject), citedBy: name(citedBy), cites: name(cites) };
}
