import {
  BACKEND_TITLES,
  MODEL_TITLES,
  type Scores,
  type TrainRequest,
} from '../../app/protocol/prediction.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { attempt, notices } from '../state/notices.svelte.ts';
import { formatNumber } from '../ui/format.ts';

export const CHOICE_NAMES = {
  ...MODEL_TITLES,
  ...BACKEND_TITLES,
  label: 'Labels',
  'next-value': 'The next value of each series',
  column: 'A column of numbers',
  both: 'Both ways',
  cited: 'From those it cites',
  citing: 'From those citing it',
  attention: 'Attention',
  last: 'The last',
  'last-two': 'The last two',
  all: 'All',
};

const SCORES: { key: keyof Scores; title: string; meaning: string }[] = [
  { key: 'microF1', title: 'Micro-F1', meaning: 'The share it got right' },
  { key: 'macroF1', title: 'Macro-F1', meaning: 'With every label counted alike' },
  { key: 'mse', title: 'Squared error', meaning: 'The mean; lower is better' },
];

/** The scores that apply to these results. */
export function scoresOf(results: Scores): typeof SCORES {
  return SCORES.filter(({ key }) => results[key] !== undefined);
}

export function formatScore(score: number | undefined): string {
  if (score === undefined) return '';
  return score < 10 ? score.toFixed(3) : formatNumber(Number(score.toPrecision(4)));
}

export async function train(request: Partial<TrainRequest>): Promise<void> {
  const model = await attempt(runJob('train', request));
  if (model) notices.tell(`Trained: ${model.description}`);
}
