import {
  FEWEST_FOR_NETWORK,
  type RankerName,
  type TagProgress,
  type TagQueue,
  type TagTraining,
} from '../protocol/tag-queue.ts';
import { formatCount } from './format.ts';

const percent = (share: number, round = Math.round): string => `${round(100 * share + 1e-9)}%`;

export function describeRanker(orderedBy: RankerName | null): string {
  if (orderedBy === null)
    return 'Nothing orders the queue yet: say yes to one example, or start from a search.';
  return orderedBy === 'linear' ? 'Ordered by the linear ranker.' : 'Ordered by LinkedRNN.';
}

export function describeOrder({
  orderedBy,
  heldOut,
}: Pick<TagQueue['tags'][number], 'orderedBy' | 'heldOut'>): string {
  const ranker = describeRanker(orderedBy);
  if (!heldOut)
    return `${ranker} LinkedRNN has not been tried yet; it needs ${FEWEST_FOR_NETWORK} yeses and as many noes.`;
  const { decisions, linear, network } = heldOut;
  const isClose = orderedBy === 'linear' && network > linear;
  return `${ranker} On ${formatCount(decisions, 'held-out decision')}, LinkedRNN put a yes above a no ${percent(network)} of the time, and the linear ranker ${percent(linear)}${isClose ? ': no clear lead' : ''}.`;
}

export function describeTraining(training: TagTraining): string {
  const { tag, yes, no, passedOver } = training;
  return `“${tag}” was learnt from ${formatCount(yes)} with the tag, ${formatCount(no)} with a no, and ${formatCount(passedOver)} reviewed for something else. ${describeOrder(training)}`;
}

export function describeGain({ found, decided, undecided }: TagProgress): string {
  return `${formatCount(found)} found in ${formatCount(decided)} decided; ${formatCount(undecided)} undecided.`;
}

/** The verdict, and then its grounds. The interval is rounded outwards. */
export function describeRecall({ recall, target, undecided }: TagProgress): [string, string] {
  const goal = `${Number((100 * target).toFixed(2))}%`;
  if (!recall)
    return [
      'Recall is not known yet.',
      'When yeses grow rare, decide a random sample to see how many are left.',
    ];
  if (undecided === 0) return [`The target of ${goal} recall is reached.`, 'Every document is decided.'];
  const { low, high, sampled, hits, fewestMissed, mostMissed, reached, drawsNeeded } = recall;
  const range = `${percent(low, Math.floor)} to ${percent(high - 2e-11, Math.ceil)}`;
  const grounds = `With 95% confidence you have found ${range}, and ${formatCount(fewestMissed)} to ${formatCount(mostMissed)} remain (${formatCount(hits)} in a random sample of ${formatCount(sampled)}).`;
  if (reached) return [`The target of ${goal} recall is reached.`, grounds];
  if (high < target)
    return [`The target of ${goal} recall is not reached.`, `${grounds} Go on with the queue.`];
  const advice =
    drawsNeeded === null
      ? 'Too few are found for a sample to show it: go on with the queue.'
      : `About ${formatCount(drawsNeeded)} more in the sample without a yes would show it, or fewer once the queue has found more.`;
  return [`It is too early to say whether recall is ${goal}.`, `${grounds} ${advice}`];
}
