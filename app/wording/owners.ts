import type { AppliedOwnerList } from '../protocol/owners.ts';
import { formatCount } from './format.ts';

export function describeAppliedList({ rows, matched, ...changes }: AppliedOwnerList): string {
  const done = Object.entries(changes).flatMap(([verb, count]) =>
    count > 0 ? `${formatCount(count)} ${verb}` : [],
  );
  return `Found ${formatCount(matched)} of the list’s ${formatCount(rows, 'name')} in this project: ${done.join(', ') || 'nothing to change'}.`;
}
