// The ranker's features take seconds to build. A job saves them, so that no quick call has to wait for that.

import type { ReviewFeatures } from '../../analysis/review/features.ts';
import type { Jobs } from '../../protocol/jobs.ts';
import type { Project } from '../../store/project.ts';
import { hasFeatures, loadFeatures, saveFeatures } from '../../store/review/features.ts';
import type { Job } from '../context.ts';
import type { Corpus } from '../preparation/corpus.ts';
import { loadCorpus } from '../preparation/load.ts';
import { VERSION } from '../version.ts';
import { loadReviewFeatures, type ReviewInput } from './features.ts';

const AREAS = ['corpus', 'words', 'people'] as const;

export interface RankerInput extends ReviewInput {
  rowOf: Map<number, number>;
}

const corpusOf = (project: Project): Corpus =>
  project.cached('review corpus', AREAS, null, () => loadCorpus(project));

const stampOf = ({ hash }: { hash: string }): string => `${VERSION} ${hash}`;

export function isQueuePrepared(project: Project): boolean {
  return hasFeatures(project, stampOf(corpusOf(project)));
}

export const prepareQueue: Job<Jobs, 'prepareQueue'> = async ({ project, task }) => {
  if (isQueuePrepared(project)) return;
  await task.step({ stage: 'Reading the documents' });
  const input = loadReviewFeatures(project);
  saveFeatures(project, stampOf(input), input.features);
};

export function rankerInput(project: Project): RankerInput {
  return project.cached('ranker input', AREAS, null, () => {
    const corpus = corpusOf(project);
    const features = loadFeatures(project, stampOf(corpus)) as ReviewFeatures | undefined;
    const input = features
      ? {
          documents: corpus.documents,
          hash: corpus.hash,
          features,
          vectorise: (text: string) => corpus.vectorise(text),
        }
      : loadReviewFeatures(project);
    return { ...input, rowOf: new Map(Array.from(input.documents, (document, row) => [document, row])) };
  });
}
