// A load file's rows, with their dates worked out and their families put together.

import { SkeinError } from '../../protocol/errors.ts';
import type { ImportRequest } from '../../protocol/importing.ts';
import type { ExactValues } from '../../protocol/load-files.ts';
import { exactValues } from '../../protocol/load-files.ts';
import { cellAt, columnKey } from '../tables/columns.ts';
import { dateReadings, DAY } from '../tables/dates.ts';
import { quoted, type Row } from '../tables/grid.ts';
import { agreedValue } from '../tables/readings.ts';
import type { Flaws } from '../tables/table.ts';
import { dateColumn } from '../tables/values.ts';
import type { LoadFile, LoadFileRole } from './columns.ts';
import { type Zone, zoneNamed } from './zones.ts';

export interface LoadRow {
  row: Row;
  id: string;
  cell: (role: LoadFileRole) => string;
  exact: ExactValues;
  date: number | null;
  /** It has no time, or one in no known zone, so a native's own date is better. */
  isDateVague: boolean;
  attached: LoadRow[];
}

const CLOCK = /\d:\d\d/;
const CLOCK_WITH_ZONE = /\d:\d\d(?::[\d.,]+)? ?(?:[ap]m ?)?(?:[+-]\d|(?![ap]m)[a-z])/i;
const byNumber = new Intl.Collator('en', { numeric: true }).compare;

function exactOf(cell: string): ExactValues | undefined {
  try {
    return cell === '' ? {} : exactValues.parse(JSON.parse(cell));
  } catch {
    return undefined;
  }
}

/** Gives the zone of a row by its own cell, or else the request's. */
function createZones({ timeZone }: ImportRequest): (cell: string) => Zone | undefined {
  const unknown = (name: string): SkeinError =>
    new SkeinError(
      'input',
      `The time zone ${quoted(name)} is not known; give one such as America/Chicago or UTC-05:00.`,
      { settings: [{ name: 'timeZone' }] },
    );
  const stated = timeZone === undefined ? undefined : zoneNamed(timeZone);
  if (timeZone !== undefined && !stated) throw unknown(timeZone);
  const known = new Map([['', stated]]);
  return (cell) => {
    if (!known.has(cell)) known.set(cell, zoneNamed(cell) ?? stated);
    if (cell !== '' && !known.get(cell)) throw unknown(cell);
    return known.get(cell);
  };
}

/** Throws where the dates are ambiguous, or a zone is unknown. */
export function createRowReader(
  { table, mapping }: LoadFile,
  request: ImportRequest,
  flaws: Flaws,
): (batch: Row[]) => Promise<LoadRow[]> {
  const [sentDates, otherDates] = [mapping.date, mapping.documentDate].map((column) =>
    dateColumn(table, column, request),
  );
  const zoneOf = createZones(request);

  function dateOf(
    row: Row,
    day: number | undefined,
    written: string,
    time: string,
  ): [number | null, boolean] {
    if (day === undefined) {
      if (/[1-9a-z]/i.test(written)) flaws.add(row, 'Dates that cannot be read stay unknown');
      return [null, true];
    }
    const clock = time ? agreedValue(dateReadings(`1970-01-01 ${time}`)) : undefined;
    if (time && clock === undefined) flaws.add(row, 'Times that cannot be read were left out of their dates');
    if (clock === undefined && !CLOCK.test(written)) return [day, true];
    const ownsTime = clock === undefined || CLOCK_WITH_ZONE.test(written);
    const date = ownsTime ? day : Math.floor(day / DAY) * DAY + clock;
    if (CLOCK_WITH_ZONE.test(ownsTime ? written : time)) return [date, false];
    const zone = zoneOf(cellAt(row.cells, mapping.zone));
    if (zone) return [zone(date), false];
    flaws.add(row, 'Times without a zone were taken as UTC, unless the native message has its own', [
      { name: 'timeZone' },
    ]);
    return [date, true];
  }

  return async (batch) => {
    const sent = await sentDates(batch);
    const other = batch.some((_, at) => sent.at(at) === undefined) ? await otherDates(batch) : [];
    return batch.map((given, at) => {
      const exact = exactOf(cellAt(given.cells, mapping.exact));
      const cell = (role: LoadFileRole): string => {
        const column = mapping[role];
        return exact?.cells?.[cellAt(table.columns, column)] ?? cellAt(given.cells, column);
      };
      const id = cell('id');
      const damage = exact ? undefined : 'Its cell of exact values is damaged.';
      const problem = given.problem ?? (id === '' ? 'The row has no control number.' : damage);
      const [date, isDateVague] = problem
        ? [null, true]
        : cell('date')
          ? dateOf(given, sent.at(at), cell('date'), cell('time'))
          : dateOf(given, other.at(at), cell('documentDate'), '');
      return { row: { ...given, problem }, id, cell, exact: exact ?? {}, date, isDateVague, attached: [] };
    });
  };
}

/** For each row of a family but its first, that first one. */
function findHeads(rows: LoadRow[], byId: Map<string, LoadRow>, isRange: boolean): Map<LoadRow, LoadRow> {
  let last = { key: '', end: '' };
  const keyOf = ({ id, cell }: LoadRow): string => {
    const [first, end = cell('lastOfFamily')] = cell('firstOfFamily').split(/\s+[-–]\s+|\s*;\s*/);
    // A range may also be written without spaces, and a number may have hyphens of its own.
    const half = first.slice(0, first.length >> 1);
    const key = !byId.has(first) && first[half.length] === '-' && byId.has(half) ? half : first;
    if (key) last = { key, end };
    // Some give the range on the message alone.
    return key || (byNumber(last.key, id) <= 0 && byNumber(id, last.end) <= 0 ? last.key : '');
  };
  const heads = new Map<LoadRow, LoadRow>();
  for (const [key, members] of Map.groupBy(rows, keyOf)) {
    if (key === '') continue;
    const family = [...new Set([...members, byId.get(key) ?? members[0]])];
    const [head] = family.toSorted((a, b) => byNumber(a.id, b.id));
    // Where the message was not produced, its first attachment must not pass for it.
    if (isRange && byNumber(head.id, key) > 0) continue;
    for (const row of family) if (row.id !== head.id) heads.set(row, head);
  }
  return heads;
}

/** Fills in what is attached to each row, wherever in the file it stands. Returns the rows attached to none. */
export function joinFamilies({ table, mapping }: LoadFile, rows: LoadRow[]): LoadRow[] {
  const byId = new Map(rows.toReversed().map((row) => [row.id, row]));
  const isRange = !/id(?:entifier)?$/.test(columnKey(cellAt(table.columns, mapping.firstOfFamily)));
  const heads = findHeads(rows, byId, isRange);
  const parents = new Map<LoadRow, LoadRow>();
  const isWithin = (row: LoadRow | undefined, outer: LoadRow): boolean =>
    row !== undefined && (row === outer || isWithin(parents.get(row), outer));
  for (const row of rows) {
    const parent = byId.get(row.cell('parent')) ?? heads.get(row);
    if (!parent || isWithin(parent, row)) continue;
    parents.set(row, parent);
    parent.attached.push(row);
  }
  for (const { attached } of rows) attached.sort((a, b) => byNumber(a.id, b.id));
  return rows.filter((row) => !parents.has(row));
}
