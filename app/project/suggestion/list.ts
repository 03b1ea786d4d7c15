import type { Cell } from '../../export/tables/table.ts';
import { SkeinError } from '../../protocol/errors.ts';
import {
  COMPARING_METHODS,
  type DraftSource,
  type SuggestionOptions,
  type Suggestions,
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
/** Only where the project has patent families. */
const FAMILY_COLUMNS = ['unit', 'folded', 'family_inferred'];
/** Only where something was marked. */
const MARK_COLUMNS = ['marked_relevant', 'marked_irrelevant'];

function isMarked({ relevant, irrelevant }: SuggestionOptions): boolean {
  return relevant.length + irrelevant.length > 0;
}

function* rowsOf({ rankings, unit }: Suggestions, options: SuggestionOptions): Iterable<Cell[]> {
  const { method, compare, before } = options;
  for (const { query, leading, further, family, itself, marks } of rankings) {
    const settings = [
      method,
      COMPARING_METHODS.includes(method) ? compare : '',
      before === undefined ? '' : formatDay(readDay(before)),
      [...family, ...(itself ? [itself] : [])].map(({ id }) => id).join('; '),
      ...(isMarked(options) ? [marks.relevant, marks.irrelevant] : []).map((marked) =>
        marked.map(({ id }) => id).join('; '),
      ),
    ];
    let rank = 1;
    for (const { id, score, title, date, reasons, folded, inferred } of leading)
      yield [
        query,
        rank++,
        id,
        score,
        title,
        formatDay(date),
        describeReasons(reasons),
        ...settings,
        ...(unit ? [unit, folded.map((other) => other.id).join('; '), inferred] : []),
      ];
    for (const [at, id] of further.ids.entries())
      yield [query, rank++, id, further.scores[at], '', '', '', ...settings, ...(unit ? [unit, '', ''] : [])];
  }
}

/** Refuses a file that could not be written before the work begins, and returns what writes it. */
export async function listWriter(
  context: JobContext,
  out: string,
  request: DraftSource & SuggestionOptions,
): Promise<(suggestions: Suggestions) => Promise<void>> {
  if ([request.textFile, request.queries].some((path) => path && isSameFile(path, out)))
    throw new SkeinError('input', `${out} holds the new texts; write the list to another file.`);
  const write = await tableWriter(context, out);
  return (suggestions) =>
    write([
      {
        name: 'suggestions',
        columns: [
          ...COLUMNS,
          ...SETTINGS,
          ...(isMarked(request) ? MARK_COLUMNS : []),
          ...(suggestions.unit ? FAMILY_COLUMNS : []),
        ],
        rows: rowsOf(suggestions, request),
      },
    ]);
}
