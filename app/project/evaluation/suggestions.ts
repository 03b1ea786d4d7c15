import { entryCount } from '../../analysis/clustering/data.ts';
import { drive } from '../../analysis/steps.ts';
import { backTest } from '../../analysis/suggestion/back-test.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { evaluationJobs } from '../../protocol/evaluation.ts';
import type { Job } from '../context.ts';
import { Library } from '../suggestion/library.ts';

export const evaluateSuggestions: Job<typeof evaluationJobs, 'evaluateSuggestions'> = async (
  { project, task },
  { holdOut, seed },
) => {
  await task.step({ stage: 'Reading the corpus' });
  const library = Library.of(project);
  if (entryCount(library.shelf.links) === 0)
    throw new SkeinError(
      'input',
      'The documents do not cite each other, so suggestions have nothing to be tested against.',
    );
  return drive(backTest(library.material(), holdOut / 100, seed), task);
};
