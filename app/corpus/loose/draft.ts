import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { decodeBuffer } from 'encoding-sniffer';
import { SkeinError } from '../../protocol/errors.ts';
import { MAX_DRAFT_CHARACTERS, MAX_MESSAGE_BYTES } from '../../protocol/limits.ts';
import { formatCount } from '../../wording/format.ts';
import { FileReaders } from '../attachments/file-readers.ts';
import { megabytes } from '../sources/faults.ts';
import { looseFormat } from './kinds.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a folder, not a text file',
  EACCES: 'cannot be read: permission is denied',
};

/** A Hangul syllable that is stored as three letters takes nine. */
const MOST_BYTES_A_CHARACTER = 9;

export async function readBytes(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= MAX_MESSAGE_BYTES) return await readFile(path);
  } catch (error) {
    const reason = REASONS[String((error as NodeJS.ErrnoException).code)] ?? 'cannot be read';
    throw new SkeinError('input', `${path} ${reason}.`, { cause: error });
  }
  throw new SkeinError('limit', `${path} is larger than the limit of ${megabytes(MAX_MESSAGE_BYTES)}.`);
}

/** UTF-8, or what its byte order mark says. */
function decodePlainText(path: string, bytes: Buffer): string {
  if (bytes.length > MAX_DRAFT_CHARACTERS * MOST_BYTES_A_CHARACTER)
    throw new SkeinError(
      'limit',
      `${path} is longer than ${formatCount(MAX_DRAFT_CHARACTERS, 'character')}.`,
    );
  const text = decodeBuffer(bytes, { transportLayerEncodingLabel: 'utf-8' });
  if (text.includes('\0')) throw new SkeinError('input', `${path} is not plain text, a PDF or a Word file.`);
  if (text.trim() === '') throw new SkeinError('input', `${path} is empty.`);
  return text.normalize('NFC');
}

/** The text of a plain text file or of a document. Pages that are only pictures, such as drawings, add nothing. */
export async function readDraftFile(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const format = looseFormat({ path, head: bytes });
  if (format === undefined || format === 'Plain text') return decodePlainText(path, bytes);
  await using readers = new FileReaders(1);
  const { outcome, reason, text } = await readers.extract({ name: basename(path), bytes });
  if (text.trim() !== '' && (outcome === 'read' || outcome === 'needs-ocr')) return text.normalize('NFC');
  if (outcome === 'needs-ocr')
    throw new SkeinError('input', `${path} is a scan with no text; give the draft as a Word or text file.`);
  throw new SkeinError(
    'input',
    outcome === 'read' ? `${path} holds no text.` : `${path} cannot be read. ${reason}`,
  );
}
