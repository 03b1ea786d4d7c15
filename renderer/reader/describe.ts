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

/** Mail is dated in UTC, with the time on the sender's clock where that differs. */
export function describeDate({ kind, date, zoneOffset }: DocumentView): string {
  if (date === null) return 'Unknown';
  if (kind !== 'mail') return formatDate(date);
  const local = zoneOffset ? ` (${formatMoment(date + zoneOffset * 60_000).slice(-5)} for the sender)` : '';
  return `${formatMoment(date)} UTC${local}`;
}

export function nameOf({ name, address }: { name: string; address: string }): string {
  return name || address;
}
