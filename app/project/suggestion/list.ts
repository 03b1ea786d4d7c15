import type { Cell } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  COMPARING_METHODS,
  type DraftSource,
  type Ranking,
  type SuggestionOptions,
} from '../../protocol/suggestion.ts';
import { describeReasons } from '../../wording/suggestion.ts';
import { formatDay } from '../../wording/format.ts';
import type { JobContext } from '../context.ts';
import { isSameFile } from '../exporting/own-files.ts';
import { tableWriter } from '../exporting/table-file.ts';
import { readDay } from '../importing/day.ts';

const COLUMNS = ['query', 'rank', 'id', 'score', 'title', 'date', 'why'];
/** On every row, so that they survive sorting and pasting. */
const SETTINGS = ['method', 'compare', 'before', 'left_out'];

function* rowsOf(rankings: Ranking[], { method, compare, before }: SuggestionOptions): Iterable<Cell[]> {
  for (const { query, leading, further, family, itself } of rankings) {
    const settings = [
      method,
      COMPARING_METHODS.includes(method) ? compare : '',
      before === undefined ? '' : formatDay(readDay(before)),
      [...family, ...(itself ? [itself] : [])].map(({ id }) => id).join('; '),
    ];
    let rank = 1;
    for (const { id, score, title, date, reasons } of leading)
      yield [query, rank++, id, score, title, formatDay(date), describeReasons(reasons), ...settings];
    for (const [at, id] of further.ids.entries())
      yield [query, rank++, id, further.scores[at], '', '', '', ...settings];
  }
}

/** Refuses a file that could not be written before the work begins, and returns what writes it. */
export async function listWriter(
  context: JobContext,
  out: string,
  request: DraftSource & SuggestionOptions,
): Promise<(rankings: Ranking[]) => Promise<void>> {
  if ([request.textFile, request.queries].some((path) => path && isSameFile(path, out)))
    throw new SkeinError('input', `${out} holds the new texts; write the list to another file.`);
  const write = await tableWriter(context, out);
  return (rankings) =>
    write([{ name: 'suggestions', columns: [...COLUMNS, ...SETTINGS], rows: rowsOf(rankings, request) }]);
}
