import type { Extraction, NamedFile } from '../../../protocol/attachments.ts';
import { SkeinError } from '../../../protocol/errors.ts';
import { MAX_EXPANDED_BYTES } from '../../../protocol/limits.ts';
import { megabytes } from '../../sources/faults.ts';

/** What a reader found. It gives an outcome only where it could not read everything. */
export type Reading = Partial<Omit<Extraction, 'type'>>;

/** Whatever else it throws than a `SkeinError` counts as damage. */
export type FormatReader = (bytes: Buffer, type: string, file: NamedFile) => Reading | Promise<Reading>;

export const DAMAGED = 'The file is cut short or damaged.';

export const LOCKED: Reading = { outcome: 'encrypted', reason: 'It is locked with a password.' };

/** Such a file opens, but shows only a notice in the place of its text. */
export const RESTRICTED: Reading = { outcome: 'encrypted', reason: 'It is locked by rights management.' };

export function damaged(): SkeinError {
  return new SkeinError('input', DAMAGED);
}

export function checkUnpackedSize(bytes: number): void {
  if (bytes > MAX_EXPANDED_BYTES)
    throw new SkeinError(
      'limit',
      `Unpacked, it is larger than the limit of ${megabytes(MAX_EXPANDED_BYTES)}.`,
    );
}

/** An ISO 8601 date. Without a zone it is UTC, and not the machine's time. */
export function isoDate(written = ''): number | undefined {
  const time = Date.parse(/T[\d:.]+$/.test(written) ? `${written}Z` : written);
  return /^\d{4}-/.test(written) && !Number.isNaN(time) ? time : undefined;
}

/** Tracked deletions follow their paragraph, so that its words and phrases stay as they now stand. */
export function withDeletions(paragraph: string, deletions: string[]): string {
  const notes = deletions.filter((words) => words.trim()).map((words) => `[Deleted: ${words.trim()}]`);
  return notes.length === 0 ? paragraph : [paragraph, ...notes].join(' ').trimStart();
}
