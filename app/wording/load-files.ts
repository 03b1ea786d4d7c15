import type { LoadFileSummary } from '../protocol/load-files.ts';
import { formatCount } from './format.ts';

export function describeLoadFile({ documents, rows, first, last, withheld }: LoadFileSummary): string {
  const range = rows > 0 ? `, ${first} to ${last}` : '';
  return `${formatCount(documents, 'document')} in ${formatCount(rows, 'row')}${range}; ${formatCount(withheld, 'document')} withheld.`;
}
