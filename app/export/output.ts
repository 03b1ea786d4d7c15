import { accessSync, closeSync, constants, createWriteStream, openSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { refuseUnusableName } from '../paths/file-name.ts';
import { removeFile, renameOver } from '../paths/held-files.ts';
import { SkeinError } from '../protocol/errors.ts';

/** The content of a file, piece by piece. */
export type Chunks = Readable | Iterable<string | Uint8Array> | AsyncIterable<string | Uint8Array>;

const REASONS: Record<string, string> = {
  ENOENT: 'its folder does not exist',
  ENOTDIR: 'its folder does not exist',
  EACCES: 'its folder is read-only',
  EROFS: 'its folder is read-only',
  EPERM: 'it is read-only or open in another program',
  EBUSY: 'it is open in another program',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk is full',
  ENAMETOOLONG: 'its name is too long',
  EFBIG: 'it is larger than the disk allows',
};

export function explainWriteFault(error: unknown, path: string): unknown {
  const code = String((error as NodeJS.ErrnoException).code);
  return code in REASONS
    ? new SkeinError('input', `${path} cannot be written: ${REASONS[code]}.`, { cause: error })
    : error;
}

/** Fails now what would otherwise fail after the long work. */
export function checkWritable(path: string): void {
  refuseUnusableName(path);
  try {
    accessSync(dirname(path), constants.W_OK);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found?.isDirectory()) throw new SkeinError('input', `${path} is a folder; name a file to write.`);
    // Windows replaces no file that is read-only, or that a program such as Excel has open.
    if (found && process.platform === 'win32') closeSync(openSync(path, 'r+'));
  } catch (error) {
    throw explainWriteFault(error, path);
  }
}

/** The file appears whole or not at all, and one that was there stays until then. Returns its size. */
export async function writeWhole(path: string, chunks: Chunks): Promise<number> {
  // A fixed name, so that the next export clears away what a killed one left.
  const draft = join(dirname(path), `.${basename(path)}.part`);
  try {
    removeFile(draft);
    // Opened at once, or an early fault would clear the draft away before it was made.
    const file = createWriteStream(draft, { fd: openSync(draft, 'wx', 0o600), highWaterMark: 1 << 20 });
    await pipeline(chunks, file);
    renameOver(draft, path);
    return file.bytesWritten;
  } catch (error) {
    // The first fault says more, and the next export clears the draft away.
    await Promise.try(removeFile, draft).catch(() => undefined);
    throw explainWriteFault(error, path);
  }
}
