import filenamify from 'filenamify';

/** At three bytes a character this fits every file system, with room for a number before it. */
const LONGEST_NAME = 80;

/** A name from the mail as one harmless file name: never a path, a device of Windows or a hidden file. */
export function safeFileName(name: string): string {
  const shown = name.toWellFormed().replace(/^[\s.]+/, '') || 'unnamed';
  // The library would keep all that follows a last dot, however long.
  const cut = /\.[^.]{12,}$/.test(shown) ? shown.slice(0, LONGEST_NAME).toWellFormed() : shown;
  return filenamify(cut, { replacement: '_', maxLength: LONGEST_NAME });
}
