import { FEWEST_EXAMPLES } from '../../app/protocol/limits.ts';
import {
  BACKEND_TITLES,
  MODEL_TITLES,
  type Scores,
  type Target,
  type TargetsView,
  type TrainRequest,
} from '../../app/protocol/prediction.ts';
import { runJob } from '../state/bridge.svelte.ts';
import { attempt, type Notice, notices } from '../state/notices.svelte.ts';
import { formatNumber } from '../ui/format.ts';

export const CHOICE_NAMES = {
  ...MODEL_TITLES,
  ...BACKEND_TITLES,
  label: 'Labels',
  tag: 'Tags',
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
  { key: 'microF1', title: 'Right (micro-F1)', meaning: 'The share it got right' },
  { key: 'macroF1', title: 'By label (macro-F1)', meaning: 'With every label counted alike' },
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

export function isEnoughToLearn(labels: { count: number }[]): boolean {
  return labels.length > 1 && labels.reduce((sum, { count }) => sum + count, 0) >= FEWEST_EXAMPLES;
}

export function targetsOnOffer({ labels, series, columns }: TargetsView): Target[] {
  const possible = { label: isEnoughToLearn(labels), 'next-value': series > 0, column: columns.length > 0 };
  return (Object.keys(possible) as Target[]).filter((target) => possible[target]);
}

/** Why the last training failed, which says nothing about the next. */
let complaint: Notice | undefined;

export async function train(request: Partial<TrainRequest>): Promise<void> {
  if (complaint) notices.dismiss(complaint);
  const earlier = notices.list;
  const model = await attempt(runJob('train', request));
  if (!model) complaint = notices.list.find((notice) => notice.tone === 'error' && !earlier.includes(notice));
  if (model) notices.tell(`Trained: ${model.description}`);
}
