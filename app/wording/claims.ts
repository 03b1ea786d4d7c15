import type { ClaimChart, Combination, Match } from '../protocol/claims.ts';
import { formatCount, formatPercent } from './format.ts';

export const SEARCH_AID =
  'This chart is a search aid, not an opinion on novelty or infringement. It matches words, not meaning: read each passage in its document.';
export const NOTHING_CLOSE = 'Nothing close';
export const NOT_SEARCHED = 'No words to search for';

export function describeCoverage({ covered, missing }: Combination): string {
  return `${covered.length} of ${formatCount(covered.length + missing.length, 'element')}`;
}

export function describeCombination(combination: Combination): string {
  const { ids, missing } = combination;
  const gaps =
    missing.length > 0
      ? `, and ${ids.length > 1 ? 'lack' : 'lacks'} element${missing.length > 1 ? 's' : ''} ${missing.join(', ')}`
      : '';
  return `${ids.join(' + ')} ${ids.length > 1 ? 'together cover' : 'alone covers'} ${describeCoverage(combination)}${gaps}.`;
}

export function describeMatch({ place, score, decision }: Match): string {
  return `${place}, score ${formatPercent(score)}, ${decision ?? 'not reviewed'}`;
}

/** What was searched, and what was not. */
export function describeSearch({ before, leftOut, undated, eligible, read, described }: ClaimChart): string {
  const documents = formatCount(eligible, 'document') + (before ? ` dated before ${before}` : '');
  return [
    read < eligible ? `Searched the likeliest ${formatCount(read)} of ${documents}` : `Searched ${documents}`,
    `${described > 0 ? formatCount(described) : 'None'} of them ${described > 1 ? 'have' : 'has'} a description`,
    leftOut.length > 0 && `Left out as the draft or its family: ${leftOut.join(', ')}`,
    undated > 0 && `Left out for want of a date: ${formatCount(undated, 'document')}`,
  ]
    .flatMap((sentence) => (sentence ? `${sentence}.` : []))
    .join(' ');
}
