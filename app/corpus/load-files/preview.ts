import { type Problem, SkeinError, toFailure } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import { Flaws } from '../tables/table.ts';
import { checkColumns, type LoadFile } from './columns.ts';
import { createRowReader } from './rows.ts';

/** What would stop an import at the top of the load file. */
export async function problemOf(file: LoadFile, request: ImportRequest): Promise<Problem | undefined> {
  try {
    checkColumns(file, request);
    await createRowReader(file, request, new Flaws(file.table))(file.table.sample);
    return undefined;
  } catch (error) {
    if (!(error instanceof SkeinError)) throw error;
    return toFailure(error);
  }
}
