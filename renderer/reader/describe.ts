import type { DocumentRow } from '../../app/protocol/documents.ts';
import { formatNumber, formatPercent } from '../ui/format.ts';

export function titleOf({ kind, title, key }: DocumentRow): string {
  return title.trim() || (kind === 'mail' ? '(no subject)' : key);
}

export function describePrediction({ prediction, confidence }: DocumentRow): string {
  if (typeof prediction === 'number') return formatNumber(prediction);
  return `${prediction ?? ''}${confidence === null ? '' : ` ${formatPercent(confidence)}`}`;
}

export function nameOf({ name, address }: { name: string; address: string }): string {
  return name || address;
}
