import { type CellObject, read, set_cptable, type WorkSheet } from '@e965/xlsx';
import * as codePages from '@e965/xlsx/dist/cpexcel.full.mjs';
import { messageOf } from '../../../protocol/errors.ts';
import { MAX_FILE_CHARACTERS } from '../../../protocol/limits.ts';
import { isCompoundFile } from '../../mail/outlook/signatures.ts';
import { CompoundFile } from './compound-file.ts';
import { readOle } from './ole.ts';
import { readOpenXml } from './open-xml.ts';
import { damaged, LOCKED, type Reading } from './reading.ts';

// Workbooks from before Excel 97 are in a code page.
set_cptable(codePages);

export function readXlsx(bytes: Buffer): Promise<Reading> {
  return readOpenXml(bytes, async (parts) => {
    // The library passes over a sheet that it cannot unpack, and trusts the sizes that the zip states.
    for (const name of parts.names(/^/)) await parts.bytes(name);
    return sheetTexts(bytes);
  });
}

export function readXls(bytes: Buffer): Reading {
  const file = isCompoundFile(bytes) ? new CompoundFile(bytes) : undefined;
  try {
    const text = sheetTexts(file?.stream(file.has('workbook') ? 'workbook' : 'book') ?? bytes).join('\n');
    return file ? readOle(file, text) : { text };
  } catch (error) {
    if (/password|encrypt/i.test(messageOf(error))) return LOCKED;
    throw error;
  }
}

/** Each sheet, hidden or not, under its name. No formula is worked out: a cell has the value that was saved. */
function sheetTexts(bytes: Buffer): string[] {
  const book = read(bytes, { dense: true, cellNF: true, cellFormula: false, cellHTML: false });
  // Every cell may refer to the same long text, so a small file can hold more than fits in memory.
  let length = 0;
  const textOf = (cell: CellObject | undefined): string => {
    const text = cell && length <= MAX_FILE_CHARACTERS ? cellText(cell) : '';
    length += text.length;
    return text;
  };
  return book.SheetNames.map((name) => {
    const sheet = (book.Sheets as Partial<Record<string, WorkSheet>>)[name];
    if (!sheet) throw damaged();
    const lines = (sheet['!data'] ?? []).flatMap((cells) => rowText(cells.map(textOf)) || []);
    return lines.length === 0 ? '' : `${name}\n${lines.join('\n')}\n`;
  });
}

function rowText(cells: string[]): string {
  return cells
    .join('\t')
    .replace(/\t{3,}/g, '\t\t')
    .trimEnd();
}

function cellText({ t: type, v: value, w: shown, z: format, c: comments }: CellObject): string {
  // With no format of its own, a long account number would be shown as 1.23457E+11.
  const isWhole = type === 'n' && Number.isSafeInteger(value) && (format ?? 'General') === 'General';
  const text = ((isWhole ? undefined : shown) ?? String(value ?? '')).trim();
  return [text, ...(comments ?? []).map(({ t: words }) => `[Comment: ${words}]`)]
    .join(' ')
    .replace(/\s+/g, ' ');
}
