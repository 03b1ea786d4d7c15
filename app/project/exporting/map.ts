import { drawMap, type MapContent, type MapPicture, MOST_DOTS } from '../../export/map.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { requireRun } from '../../store/analyses/resolve.ts';
import { hasUnfinishedImport } from '../../store/importing/unfinished.ts';
import type { JobContext } from '../context.ts';
import { ensureLayout } from '../map/layout.ts';
import { findMapPeople, passingOnMap } from '../map/people.ts';
import type { ExportedCluster } from './clusters.ts';
import { type Exporting, namedUnit } from './scope.ts';
import { trailOf } from './trail.ts';
import { findCounted } from '../search/selection.ts';
import { loadScene } from '../map/scene.ts';

const PEOPLE_ON_THE_MAP = 12;

export async function pictureOfMap(
  context: JobContext,
  exporting: Exporting,
  clusters: ExportedCluster[],
): Promise<MapPicture> {
  const { project, filter, gate } = exporting;
  const run = requireRun(project, filter);
  await ensureLayout(context, run);
  const { documents, subclusters, clusters: discs } = loadScene(project, run);
  const counted = passingOnMap(
    project,
    run,
    findCounted(project, { ...filter, all: [{ documents: documents.ids }] }),
  );
  const dots: MapContent['dots'] = [];
  const occupied = new Set<number>();
  let total = 0;
  for (let row = 0; row < counted.length; row++) {
    if (counted[row] === 0 || !gate.covers({ document: documents.ids[row] })) continue;
    const { cluster } = subclusters[documents.subcluster[row]];
    occupied.add(cluster);
    if (total++ < MOST_DOTS) dots.push({ x: documents.x[row], y: documents.y[row], cluster });
  }
  if (total === 0) throw new SkeinError('input', 'None of the chosen documents is on the map.');
  const { people } = findMapPeople(project, { run, filter, limit: PEOPLE_ON_THE_MAP });
  return drawMap({
    discs: discs.filter(({ id }) => occupied.has(id)),
    dots,
    total,
    unit: namedUnit(exporting),
    clusters,
    trail: trailOf(exporting).map(({ name }) => name),
    unfinished: hasUnfinishedImport(project),
    people: people.map((person) => ({ x: person.x, y: person.y, name: gate.person(person).name })),
  });
}
