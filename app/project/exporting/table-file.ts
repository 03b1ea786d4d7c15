import { extname, resolve } from 'node:path';
import { checkWritable, writeWhole } from '../../export/output.ts';
import type { Table } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { LIST_FORMATS } from '../../protocol/suggestion.ts';
import type { JobContext } from '../context.ts';
import { tablesAs } from './export.ts';
import { refuseOwnFile } from './own-files.ts';

/** Refuses a file that could not be written, and returns what writes it. Only a workbook holds more than one table. */
export async function tableWriter(
  context: JobContext,
  given: string,
): Promise<(tables: Table[]) => Promise<void>> {
  const out = resolve(given);
  const format = LIST_FORMATS.find((extension) => `.${extension}` === extname(out).toLowerCase());
  if (!format) throw new SkeinError('usage', `Name a file that ends in .${LIST_FORMATS.join(' or .')}.`);
  checkWritable(out);
  await refuseOwnFile(context.project, out);
  return async (tables) => {
    await writeWhole(out, await tablesAs(context, tables, format));
  };
}
