import type { ProjectService } from '../project/service.ts';
import type { Filter } from '../protocol/filter.ts';
import type { JobName } from '../protocol/jobs.ts';
import { formatCount } from '../wording/format.ts';

const COUNTING_JOBS: readonly JobName[] = [
  'cluster',
  'steer',
  'train',
  'predict',
  'suggest',
  'chartClaim',
  'export',
  'evaluateClustering',
  'evaluateSuggestions',
  'evaluateReview',
  'evaluatePrediction',
];

/** Follows a count that leaves them out. Empty for none. */
export function describeLeftAside(count = 0): string {
  return count > 0
    ? `Set aside, and left out: ${formatCount(count)} more; --with-set-aside brings them in.`
    : '';
}

/** What a job's counts leave out, or nothing. */
export async function leftAsideBy(
  project: ProjectService,
  job: JobName,
  { filter = {} }: { filter?: Filter },
): Promise<string> {
  return COUNTING_JOBS.includes(job)
    ? describeLeftAside(await project.call('setAside.count', { filter }))
    : '';
}
