import { win32 } from 'node:path';
import filenamify from 'filenamify';
import { SkeinError } from '../protocol/errors.ts';

/** At three bytes a character this fits every file system, with room for a number before it. */
const LONGEST_NAME = 80;
const DEVICE = /^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[1-9¹²³]) *(?:\.|$)/i;

/** A name from the mail as one harmless file name: never a path, a device of Windows or a hidden file. */
export function safeFileName(name: string): string {
  const shown = name.toWellFormed().replace(/^[\s.]+/, '') || 'unnamed';
  // The library would keep all that follows a last dot, however long.
  const cut = /\.[^.]{12,}$/.test(shown) ? shown.slice(0, LONGEST_NAME).toWellFormed() : shown;
  return filenamify(cut, { replacement: '_', maxLength: LONGEST_NAME });
}

/** Why Windows could not use a file of this name. Node would make some of them, which no other program can open. */
export function faultOnWindows(name: string): string | undefined {
  // After a colon, the rest names a hidden stream of another file.
  const sign = /[<>:"|?*]/.exec(name)?.[0];
  if (sign) return `Windows allows no ${sign} in a name`;
  if (/[. ]$/.test(name)) return 'Windows allows no dot or space at the end of a name';
  const device = DEVICE.exec(name)?.[1];
  return device && `Windows keeps the name ${device.toUpperCase()} for a device`;
}

export function refuseUnusableName(path: string): void {
  const fault = process.platform === 'win32' && faultOnWindows(win32.basename(path));
  if (fault) throw new SkeinError('input', `${path} cannot be written: ${fault}.`);
}
