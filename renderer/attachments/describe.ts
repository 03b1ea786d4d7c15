import type { Attachment } from '../../app/protocol/attachment-views.ts';
import { type FileOutcome, SMALL_PICTURE } from '../../app/protocol/attachments.ts';

type Outcome = Pick<Attachment, 'outcome' | 'reason'>;

const OUTCOME_NAMES: Record<FileOutcome, string> = {
  read: 'Read',
  'needs-ocr': 'Needs OCR',
  encrypted: 'Encrypted',
  unsupported: 'Unsupported',
  failed: 'Failed',
};

const DRAWN_TYPES = ['pdf', 'png', 'jpg', 'gif', 'tiff', 'bmp', 'webp'];
const SIZE_UNITS = ['KB', 'MB', 'GB'];

export function describeOutcome({ outcome, reason }: Outcome): string {
  return reason === SMALL_PICTURE ? 'Passed over' : OUTCOME_NAMES[outcome];
}

/** A logo hides nothing from a search. */
export function isUnread({ outcome, reason }: Outcome): boolean {
  return outcome !== 'read' && reason !== SMALL_PICTURE;
}

export function canBeDrawn({ type, outcome }: Attachment): boolean {
  return outcome !== 'encrypted' && DRAWN_TYPES.includes(type);
}

export function formatBytes(bytes: number): string {
  const power = SIZE_UNITS.findLastIndex((_, at) => bytes >= 1024 ** (at + 1));
  if (power < 0) return `${bytes} B`;
  const size = bytes / 1024 ** (power + 1);
  return `${size.toFixed(size < 10 ? 1 : 0)} ${SIZE_UNITS[power]}`;
}
