import type { FindingDate } from '../protocol/findings.ts';

export const PASSAGE_GONE = 'The document was corrected since, and no longer has these words.';

/** Such as `14 May 2001, 09:30 UTC-05:00`. */
export function formatFindingDate(date: FindingDate | null): string {
  return date === null ? 'No date' : `${date.shown} ${date.offset}`.trim();
}
