import type { RunRecord } from '../protocol/clusters.ts';
import { formatCount } from './format.ts';

/** Empty where all documents were fitted. */
export function describeSample(sample: RunRecord['sample']): string {
  return sample
    ? `The clusters were found and named in a random sample of ${formatCount(sample.fitted, 'document')}, and the other ${formatCount(sample.placed)} were placed in them.`
    : '';
}
