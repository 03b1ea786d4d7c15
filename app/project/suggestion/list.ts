import { extname, resolve } from 'node:path';
import { checkWritable, writeWhole } from '../../export/output.ts';
import type { Cell } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { describeReasons, type DraftSource, LIST_FORMATS, type Ranking } from '../../protocol/suggestion.ts';
import { formatDay } from '../../protocol/wording.ts';
import type { JobContext } from '../context.ts';
import { tablesAs } from '../exporting/export.ts';
import { isSameFile, refuseOwnFile } from '../exporting/own-files.ts';

const COLUMNS = ['query', 'rank', 'id', 'score', 'title', 'date', 'why'];

function* rowsOf(rankings: Ranking[]): Iterable<Cell[]> {
  for (const { query, leading, further } of rankings) {
    let rank = 1;
    for (const { id, score, title, date, reasons } of leading)
      yield [query, rank++, id, score, title, formatDay(date), describeReasons(reasons)];
    for (const [at, id] of further.ids.entries()) yield [query, rank++, id, further.scores[at], '', '', ''];
  }
}

/** Refuses a file that could not be written before the work begins, and returns what writes it. */
export async function listWriter(
  context: JobContext,
  given: string,
  { textFile, queries }: DraftSource,
): Promise<(rankings: Ranking[]) => Promise<void>> {
  const out = resolve(given);
  const format = LIST_FORMATS.find((extension) => `.${extension}` === extname(out).toLowerCase());
  if (!format) throw new SkeinError('usage', `Name a file that ends in .${LIST_FORMATS.join(' or .')}.`);
  if ([textFile, queries].some((path) => path && isSameFile(path, out)))
    throw new SkeinError('input', `${out} holds the new texts; write the list to another file.`);
  checkWritable(out);
  await refuseOwnFile(context.project, out);
  return async (rankings) => {
    const table = { name: 'suggestions', columns: COLUMNS, rows: rowsOf(rankings) };
    await writeWhole(out, await tablesAs(context, [table], format));
  };
}
