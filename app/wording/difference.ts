import type { Difference, DifferencePart } from '../protocol/overlap.ts';
import { formatCount } from './format.ts';

/** Sentences that sum up what turns the first document into the second. */
export function describeDifference({ title, text, attachments }: Difference): string[] {
  const count = (change: DifferencePart['change']): number =>
    [...title, ...text].reduce((sum, part) => sum + (part.change === change ? part.words : 0), 0);
  const [removed, added] = [count('removed'), count('added')];
  const list = (heading: string, names: string[]): string[] =>
    names.length > 0 ? [`${heading}: ${names.join(', ')}.`] : [];
  return [
    removed + added === 0
      ? 'The two have the same words.'
      : `${formatCount(removed, 'word')} taken out, ${formatCount(added)} put in.`,
    ...list('Attached only to the first', attachments.removed),
    ...list('Attached only to the second', attachments.added),
    ...list('Known only by name, and not compared', attachments.unknown),
  ];
}
