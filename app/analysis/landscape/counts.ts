// The charts' numbers. Each is the length of what `select` finds for its slice.

import { utcMonth } from 'd3-time';
import type {
  Dimension,
  Filings,
  Group,
  Growth,
  GrowthRow,
  Landscape,
  Matrix,
  Years,
} from '../../protocol/landscape.ts';
import { type Patent, select } from './patents.ts';

/** An application is published this long after its priority date. */
const SECRET_MONTHS = 18;

/** Names are asked for only where they are shown, since pseudonyms note each that they hide. */
export interface Listing<Name> {
  nameOf: (dimension: Dimension, id: string) => Name;
  limit: number;
}

export interface Horizon {
  /** Filings from this day on may not have been published when the data was taken. */
  incompleteFrom: number;
  lastCompleteYear: number;
  lastYear: number;
}

export function horizonOf(latest: number): Horizon {
  // Counted from the end of the latest day, so that data up to 30 June completes the year before last.
  const from = utcMonth.offset(new Date(latest + 86_400_000), -SECRET_MONTHS);
  return {
    incompleteFrom: Number(from),
    lastCompleteYear: from.getUTCFullYear() - 1,
    lastYear: new Date(latest).getUTCFullYear(),
  };
}

/** The largest first. */
function groupBy(patents: Patent[], valuesOf: (patent: Patent) => Iterable<string>): [string, Patent[]][] {
  const groups = new Map<string, Patent[]>();
  for (const patent of patents)
    for (const id of valuesOf(patent)) {
      const members = groups.get(id);
      if (members) members.push(patent);
      else groups.set(id, [patent]);
    }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

export function countFilings(patents: Patent[], horizon: Horizon | undefined): Filings {
  const byYear = Map.groupBy(patents, ({ year }) => year);
  const years = new Set(byYear.keys().filter((year) => year !== null));
  for (let year = Math.min(...years); year <= (horizon?.lastYear ?? -Infinity); year++) years.add(year);
  return {
    years: [...years]
      .sort((a, b) => a - b)
      .map((year) => ({
        year,
        count: byYear.get(year)?.length ?? 0,
        incomplete: year > (horizon?.lastCompleteYear ?? -Infinity),
      })),
    undated: byYear.get(null)?.length ?? 0,
  };
}

export function countGroups<Name>(
  patents: Patent[],
  dimension: Dimension,
  { nameOf, limit }: Listing<Name>,
): Group<Name>[] {
  return groupBy(patents, (patent) => patent[dimension])
    .slice(0, limit)
    .map(([id, { length }]) => ({ id, name: nameOf(dimension, id), count: length }));
}

function crossCells(
  patents: Patent[],
  { rows, columns }: Omit<Matrix<unknown>, 'cells'>,
  dimension: Dimension,
  columnsOf: (patent: Patent) => Iterable<string>,
): Matrix['cells'] {
  const members = new Map(groupBy(patents, (patent) => patent[dimension]));
  const shown = new Set(columns.map(({ id }) => id));
  return rows.flatMap(({ id: row }) =>
    groupBy(members.get(row) ?? [], columnsOf)
      .filter(([column]) => shown.has(column))
      .map(([column, { length }]) => ({ row, column, count: length })),
  );
}

export function countOwnersByTopic<Name>(patents: Patent[], listing: Listing<Name>): Matrix<Name> {
  const axes = {
    rows: countGroups(patents, 'owners', listing),
    columns: countGroups(patents, 'topics', listing),
  };
  return { ...axes, cells: crossCells(patents, axes, 'owners', ({ topics }) => topics) };
}

/** Rows, columns and cells all count citing patents, each once however many citations it makes. */
export function countCitations<Name>(
  patents: Patent[],
  dimension: Dimension,
  listing: Listing<Name>,
): Matrix<Name> {
  const citedValues = ({ cites }: Patent): Set<string> => new Set(cites.flatMap((cited) => cited[dimension]));
  const citing = select(patents, { cites: {} });
  const rows = countGroups(citing, dimension, listing);
  const places = new Map(rows.map(({ id }, at) => [id, at]));
  const columns = groupBy(citing, citedValues)
    .slice(0, listing.limit)
    // In the order of the rows, so that citing oneself lies on the diagonal.
    .sort(([a], [b]) => (places.get(a) ?? rows.length) - (places.get(b) ?? rows.length))
    .map(([id, { length }]) => ({ id, name: listing.nameOf(dimension, id), count: length }));
  return { rows, columns, cells: crossCells(citing, { rows, columns }, dimension, citedValues) };
}

/** The last complete years, and as many before them. */
export function periodsOf(
  { lastCompleteYear: last }: Horizon,
  length: number,
): Pick<Growth, 'earlier' | 'recent'> {
  return { earlier: [last - 2 * length + 1, last - length], recent: [last - length + 1, last] };
}

/** Lists the largest of both periods together, so that those in decline show too, by their gain. */
export function countGrowth<Name>(
  patents: Patent[],
  periods: Pick<Growth, 'earlier' | 'recent'>,
  { nameOf, limit }: Listing<Name>,
): Growth<Name> | null {
  const compared = select(patents, { years: [periods.earlier[0], periods.recent[1]] });
  if (compared.length === 0) return null;
  const compare = (members: Patent[]): Growth['all'] => {
    const recent = select(members, { years: periods.recent }).length;
    const earlier = members.length - recent;
    return { earlier, recent, change: earlier === 0 ? null : (recent - earlier) / earlier };
  };
  const rowsOf = (dimension: Dimension): GrowthRow<Name>[] =>
    groupBy(compared, (patent) => patent[dimension])
      .slice(0, limit)
      .map(([id, members]) => ({ id, name: nameOf(dimension, id), ...compare(members) }))
      .sort((a, b) => b.recent - b.earlier - (a.recent - a.earlier));
  return { ...periods, all: compare(compared), topics: rowsOf('topics'), owners: rowsOf('owners') };
}

/** An owner with an undated patent may have been there all along, and is left out. */
export function findNewcomers<Name>(
  patents: Patent[],
  [since]: Years,
  { nameOf, limit }: Listing<Name>,
): Landscape<Name>['newcomers'] {
  if (select(patents, { years: [-Infinity, since - 1] }).length === 0) return [];
  return groupBy(patents, ({ owners }) => owners)
    .map(([id, members]) => ({
      id,
      count: members.length,
      firstYear: members.reduce((first, { year }) => Math.min(first, year ?? -Infinity), Infinity),
    }))
    .filter(({ firstYear }) => firstYear >= since)
    .slice(0, limit)
    .map(({ id, ...counts }) => ({ id, name: nameOf('owners', id), ...counts }));
}
