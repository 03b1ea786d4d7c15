import { topIndices } from '../../numeric/ranking.ts';
import { keep, maskOf } from '../../numeric/sorted-sets.ts';
import type { Count } from '../../protocol/documents.ts';
import { type Filter, UNASSIGNED } from '../../protocol/filter.ts';
import { contains } from '../../drawing/geometry.ts';
import type { mapMethods, MapScene } from '../../protocol/map.ts';
import type { Parsed, Result } from '../../protocol/method.ts';
import { loadPlacedPeople } from '../../store/map/map.ts';
import { listPersonIds, readPerson } from '../../store/people/people.ts';
import type { Project } from '../../store/project.ts';
import { findBridges } from '../people/bridges.ts';
import { cachedAnswer } from '../search/cached.ts';
import { findDocuments } from '../search/selection.ts';
import { loadScene } from './scene.ts';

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
  const known = maskOf(listPersonIds(project));
  const wanted = among && new Set(among);
  const isCandidate = (person: number): boolean =>
    (wanted?.has(ids[person]) ?? true) &&
    (!within || contains(within, x[person], y[person])) &&
    known[ids[person]] === 1;
  const activity = counts.map((count, person) => (isCandidate(person) ? count : 0));
  const bridges = findBridges(project, filter, { run });
  const reach = new Float32Array(ids.length).map((_, person) =>
    activity[person] > 0 ? (bridges.get(ids[person])?.score ?? 0) : 0,
  );
  const chosen = new Set([...topIndices(reach, Math.ceil(limit / 2), 0), ...topIndices(activity, limit, 0)]);

  const people = [...chosen].slice(0, limit).map((person) => {
    const { name = '', address = '' } = readPerson(project, ids[person]) ?? {};
    const rows = keep(indices.subarray(offsets[person], offsets[person + 1]), (row) => passes[row] === 1);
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
  return { total: keep(activity, (count) => count > 0).length, people };
}

/** One flag for each document of the map. */
export function passingOnMap(project: Project, run: number, passing: Int32Array): Uint8Array {
  const { ids } = loadScene(project, run).documents;
  const [isPassing, passes] = [maskOf(passing), new Uint8Array(ids.length)];
  for (let row = 0; row < ids.length; row++)
    if (ids[row] < isPassing.length) passes[row] = isPassing[ids[row]];
  return passes;
}

/** Kept, since the window asks again with the same filter after every pan and zoom. */
function tally(project: Project, run: number, filter: Filter): Tally {
  return cachedAnswer(project, { name: 'map tally', filter, areas: ['map', 'runs'], variant: run }, () => {
    const { ids, offsets, indices } = loadPlacedPeople(project, run);
    const passes = passingOnMap(project, run, findDocuments(project, { run, ...filter }));
    const counts = ids.map((_, person) => {
      let count = 0;
      for (let at = offsets[person]; at < offsets[person + 1]; at++) count += passes[indices[at]];
      return count;
    });
    return { passes, counts };
  });
}

function membershipsOf(rows: Int32Array, { documents, subclusters }: MapScene): Count<number>[] {
  const sizes = new Int32Array(subclusters.length);
  for (const row of rows) sizes[documents.subcluster[row]]++;
  const counts = new Map<number, number>();
  subclusters.forEach(({ cluster }, at) => {
    if (sizes[at] > 0 && cluster !== UNASSIGNED) counts.set(cluster, (counts.get(cluster) ?? 0) + sizes[at]);
  });
  return Array.from(counts, ([value, count]) => ({ value, count })).sort(
    (first, second) => second.count - first.count || first.value - second.value,
  );
}
