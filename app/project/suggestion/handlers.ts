import { foldIn } from '../../analysis/clustering/fold-in.ts';
import { complete } from '../../analysis/steps.ts';
import { BASES } from '../../analysis/suggestion/learn.ts';
import { sharedTerms } from '../../analysis/suggestion/reasons.ts';
import { cosinesWith } from '../../analysis/suggestion/shelf.ts';
import { vectorAt } from '../../analysis/suggestion/vectors.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { SimilarDocument, suggestionMethods } from '../../protocol/suggestion.ts';
import { isPrepared } from '../../store/documents/overview.ts';
import { restoreTopics } from '../clusters/restore.ts';
import type { Handlers } from '../context.ts';
import { Library, revisionOfLibrary } from './library.ts';
import { planRanking, weighDrafts } from './rank.ts';

function findSimilar(library: Library, document: number, limit: number): SimilarDocument[] {
  const { corpus, shelf } = library;
  const own = library.rowOf(document);
  if (own < 0) throw new SkeinError('input', 'That document is no longer in the project.');
  const text = vectorAt(shelf.text, own);
  const cosines = cosinesWith(shelf, text);
  for (const row of library.groupOf(own)) cosines[row] = 0;
  return topIndices(cosines, limit, 0).map((row) => ({
    document: corpus.documents[row],
    similarity: cosines[row],
    words: sharedTerms(shelf, text, row).map((term) => corpus.words[term]),
  }));
}

export const suggestionHandlers: Handlers<typeof suggestionMethods> = {
  'suggestions.find': (project, { draft, ...options }) => {
    if (!isPrepared(project)) return null;
    const library = Library.of(project);
    const rank = planRanking(library, [draft], options);
    const basis = BASES[options.method];
    const fitted = basis && library.fitted(basis);
    // NMF-2 factorises anew for every text, which would hold up all other calls.
    return (basis && !fitted) || options.method === 'nmf2' ? null : complete(rank(fitted));
  },
  'suggestions.ready': (project) => isPrepared(project) && Library.of(project).fitted('joint') !== undefined,
  'suggestions.revision': revisionOfLibrary,
  'suggestions.memberships': (project, { run, draft }) => {
    const library = Library.of(project);
    const W = restoreTopics(project, run, library.corpus.terms);
    return Array.from(foldIn(W, weighDrafts(library, [draft])).values);
  },
  'documents.similar': (project, { id, limit }) => findSimilar(Library.of(project), id, limit),
};
