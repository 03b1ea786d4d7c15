import { buildReviewFeatures, type ReviewFeatures } from '../../analysis/review/features.ts';
import type { Project } from '../../store/project.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';

/** `vectorise` makes the ranker's `queryTerms` of a text. */
export interface ReviewInput extends Pick<Corpus, 'documents' | 'hash' | 'vectorise'> {
  features: ReviewFeatures;
}

/** Takes seconds on a large corpus: keep the result for as long as the corpus stands. */
export function loadReviewFeatures(project: Project): ReviewInput {
  const corpus = loadCorpus(project);
  const { documents, hash } = corpus;
  return {
    documents,
    hash,
    vectorise: (text) => corpus.vectorise(text),
    features: buildReviewFeatures(corpus),
  };
}
