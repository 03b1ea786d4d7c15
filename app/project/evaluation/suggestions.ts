import { entryCount } from '../../analysis/clustering/data.ts';
import { drive } from '../../analysis/steps.ts';
import { backTest } from '../../analysis/suggestion/back-test.ts';
import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { evaluationJobs } from '../../protocol/evaluation.ts';
import type { Job } from '../context.ts';
import { SuggestionIndex } from '../suggestion/suggestion-index.ts';

export const evaluateSuggestions: Job<typeof evaluationJobs, 'evaluateSuggestions'> = async (
  { project, task },
  { holdOut, newest, seed },
) => {
  await task.step({ stage: 'Reading the corpus' });
  const suggestionIndex = SuggestionIndex.of(project);
  if (entryCount(suggestionIndex.tfidfIndex.links) === 0)
    throw new SkeinError(
      'input',
      'The documents do not cite each other, so suggestions have nothing to be tested against.',
    );
  const { dates } = suggestionIndex.corpus;
  const count = Math.ceil((holdOut * dates.length) / 100);
  const held = newest ? latestRows(dates, count) : sampleIndices(dates.length, count, createRandom(seed));
  return drive(backTest(await suggestionIndex.factorInput(task), { held, seed }), task);
};

function latestRows(dates: Float64Array, count: number): Int32Array {
  const rows = topIndices(dates, count);
  if (rows.length > 0) return Int32Array.from(rows).sort();
  throw new SkeinError('input', 'The documents have no dates, so the newest cannot be held out.');
}
