import { isUtf8 } from 'node:buffer';
import { readFile, stat } from 'node:fs/promises';
import { decodeBuffer } from 'encoding-sniffer';
import { SkeinError } from '../protocol/errors.ts';
import { MAX_DRAFT_CHARACTERS } from '../protocol/limits.ts';
import { formatCount } from '../protocol/wording.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a folder, not a text file',
  EACCES: 'cannot be read: permission is denied',
};

async function readBytes(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= MAX_DRAFT_CHARACTERS) return await readFile(path);
  } catch (error) {
    const reason = REASONS[String((error as NodeJS.ErrnoException).code)] ?? 'cannot be read';
    throw new SkeinError('input', `${path} ${reason}.`, { cause: error });
  }
  throw new SkeinError('limit', `${path} is longer than ${formatCount(MAX_DRAFT_CHARACTERS, 'byte')}.`);
}

/** A whole file as one text: UTF-8, UTF-16 with its mark, or else Windows-1252. */
export async function readPlainText(path: string): Promise<string> {
  const bytes = await readBytes(path);
  const text = decodeBuffer(bytes, { transportLayerEncodingLabel: isUtf8(bytes) ? 'utf-8' : 'windows-1252' });
  if (text.includes('\0') || /^(?:%PDF-|\{\\rtf)/.test(text))
    throw new SkeinError('input', `${path} is not plain text; save it as a .txt file.`);
  if (text.trim() === '') throw new SkeinError('input', `${path} is empty.`);
  return text.normalize('NFC');
}
