import { topIndices } from '../../numeric/ranking.ts';
import type { Count } from '../../protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import { contains } from '../../drawing/geometry.ts';
import type { mapMethods, MapScene } from '../../protocol/map.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { Parsed, Result } from '../../protocol/method.ts';
import { loadPlacedPeople, loadScene } from '../../store/map/map.ts';
import { readPeople } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { findBridges } from '../people/bridges.ts';
import { cachedAnswer } from '../search/cached.ts';
import { findDocuments } from '../search/selection.ts';

type Method = (typeof mapMethods)['map.people'];

interface Tally {
  /** For each document of the map, whether the filter lets it through. */
  passes: Uint8Array;
  /** For each person, how many of those they are on. */
  counts: Int32Array;
}

/** Up to half of the places go to those who bridge clusters most, and the rest to the busiest. */
export function findMapPeople(
  project: Project,
  { run, filter, within, among, limit }: Parsed<Method>,
): Result<Method> {
  const scene = loadScene(project, run);
  const { ids, x, y, offsets, indices } = loadPlacedPeople(project, run);
  const { passes, counts } = tally(project, run, filter);
  const known = readPeople(project);
  const wanted = among && new Set(among);
  const isCandidate = (person: number): boolean =>
    (wanted?.has(ids[person]) ?? true) &&
    (!within || contains(within, x[person], y[person])) &&
    known.has(ids[person]);
  const activity = counts.map((count, person) => (isCandidate(person) ? count : 0));
  const bridges = findBridges(project, filter, { run });
  const reach = Float32Array.from(ids, (id, person) =>
    activity[person] > 0 ? (bridges.get(id)?.score ?? 0) : 0,
  );
  const chosen = new Set([...topIndices(reach, Math.ceil(limit / 2), 0), ...topIndices(activity, limit, 0)]);

  const people = [...chosen].slice(0, limit).map((person) => {
    const { name = '', address = '' } = known.get(ids[person]) ?? {};
    const rows = indices.subarray(offsets[person], offsets[person + 1]).filter((row) => passes[row]);
    return {
      id: ids[person],
      name: name || address,
      x: x[person],
      y: y[person],
      documents: rows.length,
      memberships: membershipsOf(rows, scene),
      bridged: bridges.get(ids[person])?.clusters.length ?? 0,
    };
  });
  return { total: activity.filter((count) => count > 0).length, people };
}

/** Kept, since the window asks again with the same filter after every pan and zoom. */
function tally(project: Project, run: number, filter: Filter): Tally {
  return cachedAnswer(project, { name: 'map tally', filter, areas: ['map'], variant: run }, () => {
    const { documents } = loadScene(project, run);
    const { ids, offsets, indices } = loadPlacedPeople(project, run);
    const passes = new Uint8Array(documents.ids.length);
    for (const row of findDocuments(project, { run, ...filter }).map(rowFinder(documents.ids))) {
      if (row >= 0) passes[row] = 1;
    }
    const counts = ids.map((_, person) => {
      let count = 0;
      for (let at = offsets[person]; at < offsets[person + 1]; at++) count += passes[indices[at]];
      return count;
    });
    return { passes, counts };
  });
}

function membershipsOf(rows: Int32Array, { documents, subclusters }: MapScene): Count<number>[] {
  const groups = Map.groupBy(rows, (row) => subclusters[documents.subcluster[row]].cluster);
  groups.delete(UNASSIGNED);
  return Array.from(groups, ([value, members]) => ({ value, count: members.length })).sort(
    (first, second) => second.count - first.count || first.value - second.value,
  );
}
