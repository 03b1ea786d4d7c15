import { ReviewRanker } from '../../analysis/review/ranker.ts';
import { countAtRecall, simulateReview } from '../../analysis/review/simulation.ts';
import { drive } from '../../analysis/steps.ts';
import { createRandom, randomInteger } from '../../numeric/random.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { evaluationJobs } from '../../protocol/evaluation.ts';
import { readKeys } from '../../store/documents/documents.ts';
import { readLabels } from '../../store/prediction/targets.ts';
import type { Job } from '../context.ts';
import { loadReviewFeatures } from '../review/features.ts';
import { splitLabel } from './truth.ts';

const RECALLS = [0.8, 0.95];
const LABELS_NAMED = 12;

export const evaluateReview: Job<typeof evaluationJobs, 'evaluateReview'> = async (
  { project, task },
  { positive, unlabelled, seed },
) => {
  const labels = readLabels(project);
  const label = findLabel(labels, positive);
  await task.step({ stage: 'Reading the corpus' });
  const { documents, features } = loadReviewFeatures(project);
  const labelOf = (row: number): string => labels.get(documents[row]) ?? '';
  const labelled = [...documents.keys()].filter((row) => labelOf(row) !== '');
  const pool = unlabelled === 'skip' ? labelled : [...documents.keys()];
  const relevant = labelled.filter((row) => namesOf(labelOf(row)).includes(label));
  if (relevant.length < 2)
    throw new SkeinError(
      'input',
      `Fewer than two documents in use have the label “${label}”, so there is nothing to find after the first.`,
    );

  const start = relevant[randomInteger(createRandom(seed), relevant.length)];
  const review = { pool, relevant: new Set(relevant), start, recall: Math.max(...RECALLS) };
  const order = await drive(simulateReview(new ReviewRanker(features, seed), review), task);
  const foundAt = order.flatMap((row, at) => (review.relevant.has(row) ? at + 1 : []));
  const keys = new Map(readKeys(project).map(({ id, key }) => [id, key]));
  return {
    positive: label,
    seed,
    documents: pool.length,
    relevant: relevant.length,
    unlabelled: pool.length - labelled.length,
    effort: RECALLS.map((recall) => {
      const found = countAtRecall(relevant.length, recall);
      const read = foundAt[found - 1];
      return { recall, read, irrelevant: read - found, shareRead: read / pool.length };
    }),
    foundAt,
    order: order.map((row) => keys.get(documents[row]) ?? ''),
  };
};

function namesOf(label: string): string[] {
  return [label, ...splitLabel(label)];
}

/** As the project spells it, where only the case differs. */
function findLabel(labels: Map<number, string>, asked: string | undefined): string {
  const distinct = [...new Set(labels.values())];
  if (distinct.length === 0)
    throw new SkeinError('input', 'The project has no labels to play the reviewer from.');
  const names = distinct.flatMap(namesOf);
  const found =
    names.find((name) => name === asked) ?? names.find((name) => name.toLowerCase() === asked?.toLowerCase());
  if (found !== undefined) return found;
  const parts = [...new Set(distinct.flatMap(splitLabel))].sort();
  const some = parts.slice(0, LABELS_NAMED).map((name) => `“${name}”`);
  const problem = asked === undefined ? 'Name the label to find' : `No document has the label “${asked}”`;
  throw new SkeinError(
    asked === undefined ? 'usage' : 'input',
    `${problem}; the project has ${some.join(', ')}${parts.length > some.length ? ' and more' : ''}.`,
    { settings: [{ name: 'positive' }] },
  );
}
