import { messageOf, SkeinError, toFailure } from '../../protocol/errors.ts';
import { MAX_HEADER_BYTES } from '../../protocol/limits.ts';
import type { Entry } from '../../protocol/records.ts';

export const HEADERS_TOO_LARGE = `The message has more than the limit of ${megabytes(MAX_HEADER_BYTES)} of headers.`;

const SYSTEM_FAULTS: Record<string, string> = {
  ENOENT: 'The file is no longer there, or is a link that leads nowhere.',
  EACCES: 'There is no permission to read it.',
  EPERM: 'There is no permission to read it.',
  EBUSY: 'Another program has locked the file.',
  ELOOP: 'It is a link that leads back to itself.',
  EIO: 'The disk could not read the file.',
  EMAXHEADERSIZE: HEADERS_TOO_LARGE,
  EMAXPARTCOUNT: 'The message has more than the limit of 10,000 parts.',
  Z_BUF_ERROR: 'The compressed data is cut short.',
  Z_DATA_ERROR: 'The compressed data is damaged.',
};

/** Why something could not be read, as a sentence for the ledger. */
export function reasonOf(error: unknown): string {
  if (error instanceof SkeinError) return error.message;
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return SYSTEM_FAULTS[code] ?? `It could not be read (${messageOf(error)}).`;
}

export function failure(source: string, error: unknown, position = 'whole file'): Entry {
  const { settings } = toFailure(error);
  return {
    type: 'failed',
    origin: { source, position },
    reason: reasonOf(error),
    ...(settings && { settings }),
  };
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 2 ** 20)} MB`;
}

const OTHER_FORMATS: [signature: RegExp, reason: string][] = [
  [/^Rar!/, 'It is a RAR archive; unpack it and import its files.'],
  [/^\(\xb5\/\xfd/, 'It is compressed with Zstandard; unpack it first.'],
  [/^\xcf\xad.\xfe/, 'It is an Outlook Express store; export it as mbox or EML.'],
];

/** Why a file that no reader knows holds no records. */
export function skipReason(head: Buffer): string {
  if (head.length === 0) return 'The file is empty.';
  const start = head.toString('latin1', 0, 16);
  const known = OTHER_FORMATS.find(([signature]) => signature.test(start));
  const advice = head.includes(0) ? '' : ' Plain text is read if its name ends in .txt, .text or .md.';
  return known?.[1] ?? `It is not mail, patents or a table of documents.${advice}`;
}
