import type { NewDocuments } from '../protocol/clusters.ts';
import { formatCount } from './format.ts';

export const NEW_MEANS = 'Imported after the clusters were found, and placed without changing them';

/** Such as `968 placed in the current clusters, and 32 fit none`. Empty where there is nothing to say. */
export function describePlacement({ placed, unplaced }: NewDocuments): string {
  if (placed + unplaced === 0) return '';
  const rest = unplaced > 0 ? `, and ${formatCount(unplaced)} ${unplaced === 1 ? 'fits' : 'fit'} none` : '';
  return `${formatCount(placed)} placed in the current clusters${rest}`;
}

/** Empty where no document is new. */
export function describeNew({ placed, unplaced }: NewDocuments, noun = 'document'): string {
  const count = placed + unplaced;
  if (count === 0) return '';
  const came = `${formatCount(count, noun)} came after the clusters were fitted.`;
  const were = `${unplaced > 0 ? formatCount(placed) : count === 1 ? 'It' : 'They'} ${placed === 1 ? 'was' : 'were'}`;
  const rest = unplaced > 0 ? `; ${formatCount(unplaced)} ${unplaced === 1 ? 'fits' : 'fit'} none` : '';
  return `${came} ${were} placed in them by likeness, and did not shape them${rest}.`;
}
