// What repeats across the mail: each message is shingled once, and shingles are judged again only where they may differ.

import { commonFrom, judgeRepeats, type ShingleRows } from '../../corpus/cleaning/repeats.ts';
import { ShingleFilter } from '../../corpus/cleaning/shingle-filter.ts';
import { readField } from '../../store/preparation/preparation.ts';
import { clearReworded, readReworded } from '../../store/preparation/segments.ts';
import type { Outline } from './outline.ts';
import { Latest, rowsWhere, type ShingleSegment, type TextContext, type TextSegments } from './segments.ts';

export interface Shingles {
  latest: Latest;
  /** rows + 1 offsets, as if all rows' shingles stood end to end. */
  offsets: Int32Array;
  /** By segment: its `tags`. */
  tags: Map<number, Int32Array>;
}

/** Where more than this share of the shingles has changed, judging them all is quicker than picking. */
const FILTERED_SHARE = 0.1;

export function commonIn({ isMail }: Outline): number {
  return commonFrom(isMail.reduce((sum, mail) => sum + mail, 0));
}

/** Shingles the messages that are new or reworded. */
export async function updateShingles({ outline, segments, runner, task }: TextContext): Promise<Shingles> {
  const { documents, isMail } = outline;
  const { project } = segments;
  const latest = new Latest(documents.length);
  const offsets = new Int32Array(documents.length + 1);
  const tags = new Map<number, Int32Array>();
  const note = (number: number, segment: Omit<ShingleSegment, 'hashes' | 'tails'>): void => {
    const rows = segment.documents.map(segments.rowOf);
    latest.add(number, rows);
    rows.forEach((row, at) => (offsets[row + 1] = segment.offsets[at + 1] - segment.offsets[at]));
    tags.set(number, segment.tags);
  };
  for (const number of segments.list('shingles'))
    note(number, segments.load('shingles', number, ['documents', 'offsets', 'tags']));

  const reworded = readReworded(project, 'document');
  const rows = rowsWhere(documents.length, (row) => !latest.segments[row] || reworded.has(documents[row]));
  const read = (row: number, field: 'title' | 'text'): string =>
    isMail[row] ? readField(project, documents[row], field) : '';
  const messages = rows.values().map((row) => ({ title: read(row, 'title'), text: read(row, 'text') }));
  const total = rows.reduce((sum, row) => sum + isMail[row], 0);
  let done = 0;
  for await (const shingled of runner.run('shingle', messages, total)) {
    const ids = rows.subarray(done, (done += shingled.offsets.length - 1)).map((row) => documents[row]);
    const segment = { documents: ids, ...shingled };
    note(
      segments.save('shingles', segment, () => reworded.size > 0 && clearReworded(project, 'document', ids)),
      segment,
    );
    await task.step({ stage: 'Finding repeated text', done, total: rows.length });
  }
  for (let row = 0; row < documents.length; row++) offsets[row + 1] += offsets[row];
  return { latest, offsets, tags };
}

/**
 * Brings `flags` up to date, and sets `changed` for each row where one differs. Only a shingle that one of the
 * `unsettled` rows has, or had, can have a wrong flag.
 */
export async function updateFlags(
  { outline, segments, task }: TextContext,
  { latest, offsets }: Shingles,
  { flags, changed, unsettled }: Record<'flags' | 'changed' | 'unsettled', Uint8Array>,
): Promise<void> {
  const common = commonIn(outline);
  const count = unsettled.reduce((sum, is, row) => (is ? sum + offsets[row + 1] - offsets[row] : sum), 0);
  const isFiltered = segments.finished?.common === common && count <= FILTERED_SHARE * flags.length;
  if (isFiltered && !unsettled.includes(1)) return;
  const used = latest.used();
  const read = (): Iterable<ShingleRows> =>
    used.values().map((number) => ({
      ...segments.load('shingles', number, ['offsets', 'hashes', 'tails']),
      rows: latest.rowsIn(number),
    }));
  const { groups: threads, forms, dates } = outline;
  const filter = isFiltered ? filterOf(segments, latest, unsettled, count) : undefined;
  for (const done of judgeRepeats({ threads, forms, dates, common, read, offsets, flags, changed }, filter))
    await task.step({ stage: 'Comparing repeated text', done: Math.round(100 * done), total: 100 });
}

/** Replaced records count too: what a message no longer says may have stopped being common. */
function filterOf(segments: TextSegments, latest: Latest, wanted: Uint8Array, count: number): ShingleFilter {
  const filter = new ShingleFilter(count);
  for (const [number, rows] of latest.rows) {
    if (!rows.some((row) => wanted[row])) continue;
    const { offsets, hashes } = segments.load('shingles', number, ['offsets', 'hashes']);
    rows.forEach((row, index) => {
      if (wanted[row]) for (let at = offsets[index]; at < offsets[index + 1]; at++) filter.add(hashes[at]);
    });
  }
  return filter;
}
