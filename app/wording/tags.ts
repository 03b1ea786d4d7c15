import type { Tagging } from '../protocol/tags.ts';
import { formatCount } from './format.ts';

/** Such as ` (2 set aside)`: what threads bring in that the analyst cannot see. Empty where there is none. */
export function describeUnseen({ setAside, outside }: Tagging): string {
  const parts = [
    ...(setAside > 0 ? [`${formatCount(setAside)} set aside`] : []),
    ...(outside > 0 ? [`${formatCount(outside)} outside this analysis`] : []),
  ];
  return parts.length > 0 ? ` (${parts.join(', ')})` : '';
}
