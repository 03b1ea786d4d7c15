import type { DocumentRow, DocumentView } from '../../app/protocol/documents.ts';
import { formatDate, formatMoment, formatNumber, formatPercent } from '../ui/format.ts';

export function titleOf({ kind, title, key }: DocumentRow): string {
  return title.trim() || (kind === 'mail' ? '(no subject)' : key);
}

/** Such as `Ada → Bram +2`. */
export function describeParties({ byline, recipients }: DocumentRow): string {
  if (recipients === null) return byline;
  return `${byline} → ${recipients.first}${recipients.count > 1 ? ` +${recipients.count - 1}` : ''}`;
}

export function describePrediction({ prediction, confidence }: DocumentRow): string {
  if (typeof prediction === 'number') return formatNumber(prediction);
  return `${prediction ?? ''}${confidence === null ? '' : ` ${formatPercent(confidence)}`}`;
}

/** In the project's zone, with the time on the sender's clock where that differs. */
export function describeDate(document: DocumentView, timeZone: string): string {
  const { date, localDate, hasTime, zoneOffset } = document;
  if (date === null || localDate === null) return 'Unknown';
  if (!hasTime) return formatDate(localDate);
  const senders = zoneOffset === null ? localDate : date + zoneOffset * 60_000;
  const other = senders === localDate ? '' : ` (${formatMoment(senders).slice(-5)} for the sender)`;
  return `${formatMoment(localDate)} ${timeZone}${other}`;
}

export function nameOf({ name, address }: { name: string; address: string }): string {
  return name || address;
}
