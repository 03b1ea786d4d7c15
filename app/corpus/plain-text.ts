import { readFile, stat } from 'node:fs/promises';
import { decodeBuffer } from 'encoding-sniffer';
import { SkeinError } from '../protocol/errors.ts';
import { MAX_DRAFT_CHARACTERS } from '../protocol/limits.ts';
import { formatCount } from '../wording/format.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'does not exist',
  ENOTDIR: 'does not exist',
  EISDIR: 'is a folder, not a text file',
  EACCES: 'cannot be read: permission is denied',
};

/** A Hangul syllable that is stored as three letters takes nine. */
const MOST_BYTES_A_CHARACTER = 9;

async function readBytes(path: string): Promise<Buffer> {
  try {
    if ((await stat(path)).size <= MAX_DRAFT_CHARACTERS * MOST_BYTES_A_CHARACTER) return await readFile(path);
  } catch (error) {
    const reason = REASONS[String((error as NodeJS.ErrnoException).code)] ?? 'cannot be read';
    throw new SkeinError('input', `${path} ${reason}.`, { cause: error });
  }
  throw new SkeinError('limit', `${path} is longer than ${formatCount(MAX_DRAFT_CHARACTERS, 'character')}.`);
}

/** A whole file as one text: UTF-8, or what its byte order mark says. */
export async function readPlainText(path: string): Promise<string> {
  const text = decodeBuffer(await readBytes(path), { transportLayerEncodingLabel: 'utf-8' });
  if (text.includes('\0') || /^(?:%PDF-|\{\\rtf)/.test(text))
    throw new SkeinError('input', `${path} is not plain text; save it as a .txt file.`);
  if (text.trim() === '') throw new SkeinError('input', `${path} is empty.`);
  return text.normalize('NFC');
}
