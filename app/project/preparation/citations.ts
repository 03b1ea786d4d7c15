// An id finds only names of its own stem, so a link is resolved again only where a name of such a stem came or went.

import {
  ColumnBuilder,
  type Lists,
  ListsBuilder,
  markedRows,
  noLists,
  resized,
  spliceColumn,
  spliceLists,
} from '../../corpus/columns.ts';
import { keyOf, NO_ROW, RowsByKey } from '../../corpus/keys.ts';
import { createIdResolver, stemOfId } from '../../corpus/links.ts';
import { fromEntries, type SparseMatrix } from '../../numeric/sparse.ts';
import type { LinkTally } from '../../protocol/ledger.ts';
import { readFormerKeys } from '../../store/importing/corrections.ts';
import {
  hasLinks,
  readAliases,
  readEditedLinkSources,
  readKeys,
  readLinksOf,
  readLinkSources,
} from '../../store/preparation/links.ts';
import type { Project } from '../../store/project.ts';

/** The ids and aliases that documents are found by. */
interface Names {
  /** Of the name together with its document's id. */
  keys: Float64Array;
  stems: Int32Array;
}

/** Apart from `names`, a row for each id that cites, with a list of its links. */
export interface LinkState {
  names: Names;
  sources: string[];
  sourceStems: Int32Array;
  /** The document that it names, or `NO_ROW`. */
  sourceRows: Int32Array;
  targetStems: Lists<Int32Array>;
  targetRows: Lists<Int32Array>;
  weights: Lists<Float32Array>;
}

const NO_LINKS: LinkState = {
  names: { keys: new Float64Array(), stems: new Int32Array() },
  sources: [],
  sourceStems: new Int32Array(),
  sourceRows: new Int32Array(),
  targetStems: noLists(Int32Array),
  targetRows: noLists(Int32Array),
  weights: noLists(Float32Array),
};

const stemKeyOf = (id: string): number => keyOf(stemOfId(id)) | 0;

export function updateLinks(project: Project, earlier = NO_LINKS): LinkState {
  if (!hasLinks(project)) return NO_LINKS;
  // A digest changes when its document is corrected, but any other former id was simply wrong.
  const former = readFormerKeys(project).flatMap(({ key, present, isDigest }) =>
    isDigest ? { alias: key, key: present } : [],
  );
  const [keys, aliases] = [readKeys(project), [...readAliases(project), ...former]];
  const { names, changedStems } = compareNames(keys, aliases, earlier.names);
  const edited = earlier.sources.length === 0 ? readLinkSources(project) : readEditedLinkSources(project);
  const { sources, rows } = chooseSources(earlier, edited, changedStems);

  const resolve = createIdResolver(keys, aliases);
  const [targetStems, targetRows] = [new ListsBuilder(Int32Array), new ListsBuilder(Int32Array)];
  const weights = new ListsBuilder(Float32Array);
  for (const row of rows) {
    for (const { target, weight } of readLinksOf(project, sources[row])) {
      targetStems.push(stemKeyOf(target));
      targetRows.push(resolve(target) ?? NO_ROW);
      weights.push(weight);
    }
    for (const lists of [targetStems, targetRows, weights]) lists.endRow();
  }
  return {
    names,
    sources,
    sourceStems: spliceColumn(
      earlier.sourceStems,
      rows.map((row) => stemKeyOf(sources[row])),
      rows,
    ),
    sourceRows: spliceColumn(
      earlier.sourceRows,
      rows.map((row) => resolve(sources[row]) ?? NO_ROW),
      rows,
    ),
    targetStems: spliceLists(earlier.targetStems, targetStems.buildLists(), rows),
    targetRows: spliceLists(earlier.targetRows, targetRows.buildLists(), rows),
    weights: spliceLists(earlier.weights, weights.buildLists(), rows),
  };
}

function compareNames(
  ids: string[],
  aliases: { alias: string; key: string }[],
  earlier: Names,
): { names: Names; changedStems: RowsByKey } {
  const [keys, stems] = [new ColumnBuilder(Float64Array), new ColumnBuilder(Int32Array)];
  const changed = new ColumnBuilder(Int32Array);
  const known = new RowsByKey(earlier.keys);
  const add = (name: string, owner: string): void => {
    const key = keyOf(`${name}\0${owner}`);
    const place = known.first(key);
    const stem = place === NO_ROW ? stemKeyOf(name) : earlier.stems[place];
    if (place === NO_ROW) changed.push(stem);
    keys.push(key);
    stems.push(stem);
  };
  const rowOf = new Map(aliases.length === 0 ? [] : ids.map((id, row) => [id, row]));
  ids.forEach((id, row) => add(id, String(row)));
  for (const { alias, key } of aliases) add(alias, `alias of ${rowOf.get(key)}`);
  const names = { keys: keys.build(), stems: stems.build() };
  const present = new RowsByKey(names.keys);
  earlier.keys.forEach((key, place) => present.first(key) === NO_ROW && changed.push(earlier.stems[place]));
  return { names, changedStems: new RowsByKey(changed.build()) };
}

/** All sources, the new ones last, and the rows of those whose links are to be resolved. */
function chooseSources(
  earlier: LinkState,
  edited: string[],
  changedStems: RowsByKey,
): { sources: string[]; rows: Int32Array } {
  const { offsets, values } = earlier.targetStems;
  const isChanged = (stem: number): boolean => changedStems.first(stem) !== NO_ROW;
  const unknown = new Set(edited);
  const marks = Uint8Array.from(earlier.sources, (source, row) => {
    let isMarked = unknown.delete(source) || isChanged(earlier.sourceStems[row]);
    for (let at = offsets[row]; at < offsets[row + 1] && !isMarked; at++) isMarked = isChanged(values[at]);
    return Number(isMarked);
  });
  const sources = [...earlier.sources, ...unknown];
  return { sources, rows: markedRows(resized(marks, sources.length, 1)) };
}

export function citationsOf(links: LinkState, documents: number): LinkTally & { citations: SparseMatrix } {
  const { sources: ids, sourceRows, targetRows } = links;
  const [sourceList, targetList] = [new ColumnBuilder(Int32Array), new ColumnBuilder(Int32Array)];
  const weights = new ColumnBuilder(Float32Array);
  let outsideLinks = 0;
  // A sum of weights must not depend on which import brought each.
  for (const row of [...ids.keys()].sort((a, b) => (ids[a] < ids[b] ? -1 : 1))) {
    for (let at = targetRows.offsets[row]; at < targetRows.offsets[row + 1]; at++) {
      const [source, target] = [sourceRows[row], targetRows.values[at]];
      if (source === NO_ROW || target === NO_ROW) outsideLinks++;
      else if (source !== target) {
        sourceList.push(source);
        targetList.push(target);
        weights.push(links.weights.values[at]);
      }
    }
  }
  const [sources, targets] = [sourceList.build(), targetList.build()];
  const citations = fromEntries(documents, documents, sources, targets, weights.build());
  // One citation may have been spelled in two ways, and then its weights are averaged rather than added.
  if (citations.values.length < sources.length) {
    const spellings = fromEntries(documents, documents, sources, targets).values;
    spellings.forEach((count, at) => (citations.values[at] /= count));
  }
  return { citations, links: citations.values.length, outsideLinks };
}
