import { drive } from '../../analysis/steps.ts';
import { BASES } from '../../analysis/suggestion/learn.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Task } from '../../protocol/progress.ts';
import type { suggestionJobs, Suggestions } from '../../protocol/suggestion.ts';
import { formatCount } from '../../wording/format.ts';
import type { Job } from '../context.ts';
import { readDrafts } from './drafts.ts';
import { SuggestionIndex } from './suggestion-index.ts';
import { planRanking } from './rank.ts';

type Jobs = typeof suggestionJobs;

export const prepareSuggestions: Job<Jobs, 'prepareSuggestions'> = async ({ project, task }) => {
  await task.step({ stage: 'Reading the corpus' });
  await SuggestionIndex.of(project).fit('joint', task);
};

export const suggest: Job<Jobs, 'suggest'> = async (context, request) => {
  const { project, task } = context;
  const write =
    request.out === undefined
      ? undefined
      : await (await import('./list.ts')).listWriter(context, request.out, request);
  const drafts = await readDrafts(request);
  await task.step({ stage: 'Reading the corpus' });
  const suggestionIndex = SuggestionIndex.of(project);
  if (request.revision !== undefined && request.revision !== suggestionIndex.revision)
    throw new SkeinError('input', 'The project has changed since this list was made; find it again first.');
  const rank = planRanking(suggestionIndex, drafts, request);
  const basis = BASES[request.method];
  const suggestions = await drive(rank(basis && (await suggestionIndex.fit(basis, task))), task);
  warnOfGaps(task, suggestions, request.before !== undefined);
  await write?.(suggestions);
  return suggestions;
};

function warnOfGaps(task: Task, { rankings, undated }: Suggestions, dated: boolean): void {
  if (undated > 0) task.warn(`Left out for want of a date: ${formatCount(undated, 'document')}.`);
  const [first, ...others] = rankings.filter(({ leading }) => leading.length === 0).map(({ query }) => query);
  if (!first) return;
  const texts = `“${first}”${others.length > 0 ? ` or ${formatCount(others.length, 'other text')}` : ''}`;
  task.warn(`No ${dated ? 'earlier ' : ''}document shares a word with ${texts}.`);
}
