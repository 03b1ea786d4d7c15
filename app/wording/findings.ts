import type { Finding, FindingDate } from '../protocol/findings.ts';

const PASSAGE_GONE = 'The document was corrected since, and no longer has these words.';
const PASSAGE_QUOTED = 'The passage has quoted or forwarded text, which the sender may not have written.';

/** What a reader must know before relying on the citation. Empty where there is nothing. */
export function warningOf({ place, isQuoted }: Finding): string {
  if (place === null) return PASSAGE_GONE;
  return isQuoted ? PASSAGE_QUOTED : '';
}

/** Such as `14 May 2001, 09:30 UTC-05:00`. */
export function formatFindingDate(date: FindingDate | null): string {
  return date === null ? 'No date' : `${date.shown} ${date.offset}`.trim();
}
