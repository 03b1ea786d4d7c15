import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { complete } from '../../analysis/steps.ts';
import { BASES } from '../../analysis/suggestion/learn.ts';
import { sharedTerms } from '../../analysis/suggestion/reasons.ts';
import { cosinesWith } from '../../analysis/suggestion/tfidf-index.ts';
import { vectorAt } from '../../analysis/suggestion/vectors.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { SimilarDocument, suggestionMethods } from '../../protocol/suggestion.ts';
import { hasDocument } from '../../store/documents/documents.ts';
import { isPrepared } from '../../store/documents/overview.ts';
import { restoreTopics } from '../clusters/restore.ts';
import type { Handlers } from '../context.ts';
import { SuggestionIndex, revisionOfSuggestionIndex } from './suggestion-index.ts';
import { planRanking, weighDrafts } from './rank.ts';
import type { Unit } from '../../protocol/families.ts';
import { familyFolder } from './fold.ts';

function findSimilar(
  suggestionIndex: SuggestionIndex,
  document: number,
  limit: number,
  unit: Unit,
): SimilarDocument[] {
  const { corpus, tfidfIndex } = suggestionIndex;
  const own = suggestionIndex.rowOf(document);
  if (own < 0) throw new SkeinError('input', 'That document is set aside, or no longer in the project.');
  const text = vectorAt(tfidfIndex.text, own);
  const cosines = cosinesWith(tfidfIndex, text);
  for (const row of suggestionIndex.groupOf(own)) cosines[row] = 0;
  familyFolder(suggestionIndex, unit)(cosines);
  return topIndices(cosines, limit, 0).map((row) => ({
    document: corpus.documents[row],
    similarity: cosines[row],
    words: sharedTerms(tfidfIndex, text, row).map((term) => corpus.words[term]),
  }));
}

export const suggestionHandlers: Handlers<typeof suggestionMethods> = {
  'suggestions.find': (project, { draft, ...options }) => {
    if (!isPrepared(project)) return null;
    const suggestionIndex = SuggestionIndex.of(project);
    const rank = planRanking(suggestionIndex, [draft], options);
    const basis = BASES[options.method];
    const fitted = basis && suggestionIndex.fitted(basis);
    // NMF-2 factorises anew for every text, which would hold up all other calls.
    return (basis && !fitted) || options.method === 'nmf2' ? null : complete(rank(fitted));
  },
  'suggestions.ready': (project) =>
    isPrepared(project) && SuggestionIndex.of(project).fitted('joint') !== undefined,
  'suggestions.revision': revisionOfSuggestionIndex,
  'suggestions.memberships': (project, { run, draft }) => {
    const suggestionIndex = SuggestionIndex.of(project);
    const W = restoreTopics(project, run, suggestionIndex.corpus.terms);
    return Array.from(foldIn(W, weighDrafts(suggestionIndex, [draft])).values);
  },
  'documents.similar'(project, { id, limit, unit }) {
    const suggestionIndex = SuggestionIndex.of(project);
    // A thread or a citation can lead the reader out of the analysis.
    if (suggestionIndex.rowOf(id) < 0 && hasDocument(project, id)) return [];
    return findSimilar(suggestionIndex, id, limit, unit);
  },
};
