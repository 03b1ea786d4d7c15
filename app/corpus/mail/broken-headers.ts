import { fieldsEnd, isMailField, looksLikeMessage } from './headers.ts';

/** Holds the lines that belong to no header, so that they are not lost. */
export const STRAY_FIELD = 'x-skein-stray';

const LONGEST_BLOCK = 65_536;
const FIELD = /^([!-9;-~]{1,200})[ \t]{0,20}:/;
/** A quote would open the cell of a table that holds a message, and a number is Apple Mail's count. */
const STRAY_START = /^(?!From |\d+ *\r?\n)(?:[^\0\n]*\S[^\0\n]*\n)(?:[^\0\n":]+\n){0,3}(?=[A-Za-z][\w-]*:)/;
const ONCE = new Set(['from', 'subject', 'date']);

/** Whether it is a message, though stray or broken lines stand before or among its headers. */
export function looksLikeBrokenMessage(text: string): boolean {
  const opening = text.slice(0, 1000);
  const isHeaderFirst = /^[A-Za-z][\w-]*:/.test(opening);
  if (!isHeaderFirst && (!STRAY_START.test(opening) || /^[^\n]*\t[^\n]*\S\t|^[^\n]*\nFrom /.test(opening)))
    return false;
  const mended = mend(text.slice(0, LONGEST_BLOCK));
  return mended !== undefined && looksLikeMessage(mended.block, 3);
}

/** The message with each broken line among its headers made part of one. */
export function mendHeaders(bytes: Buffer): Buffer {
  const mended = mend(bytes.toString('latin1', 0, LONGEST_BLOCK));
  return mended ? Buffer.concat([Buffer.from(mended.block, 'latin1'), bytes.subarray(mended.end)]) : bytes;
}

/** A body may follow the headers with no empty line, so a line is broken only if headers of this message follow it. */
function mend(text: string): { block: string; end: number } | undefined {
  const sound = fieldsEnd(text);
  if (/^\r?(\n|$)/.test(text.slice(sound, sound + 2))) return undefined;
  const lines = text.slice(0, text.search(/\n\r?\n/) + 1 || text.length).split(/(?<=\n)/);
  const seen = new Set<string>();
  let [count, end, offset] = [0, 0, 0];
  for (const [at, line] of lines.entries()) {
    offset += line.length;
    const name = FIELD.exec(line)?.[1].toLowerCase() ?? '';
    if (offset > sound && ONCE.has(name) && seen.has(name)) break;
    if (offset > sound && (isMailField(name) || /^(x|content|list)-/.test(name)))
      [count, end] = [at + 1, offset];
    seen.add(name);
  }
  if (count === 0) return undefined;
  let field = '';
  const mended = lines.slice(0, count).map((line, at) => {
    const name = FIELD.exec(line)?.[1].toLowerCase();
    if (name) field = name;
    if (name || (at > 0 && /^[ \t]/.test(line))) return line;
    if (at > 0 && continues(field, lines[at - 1], line)) return ` ${line}`;
    field = STRAY_FIELD;
    return `${STRAY_FIELD}: ${line}`;
  });
  return { block: mended.join(''), end };
}

/** Whether a line is the rest of the header before it, and has only lost its indent. */
function continues(field: string, before: string, line: string): boolean {
  if (/^>?From /.test(line)) return false;
  if (/[,;:]$/.test(before.trimEnd())) return true;
  if (field === 'from') return !before.includes('@');
  if (field === 'to' || field === 'cc' || field === 'bcc') return line.includes('@');
  return field.startsWith('content-') ? line.includes('=') : !/^(date|message-id)$/.test(field);
}
