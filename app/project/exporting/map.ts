import { drawMap, type MapPicture } from '../../export/map.ts';
import type { Naming } from '../../export/pseudonyms.ts';
import type { ReportRequest } from '../../protocol/exporting.ts';
import { loadScene } from '../../store/map.ts';
import { readRun } from '../../store/runs.ts';
import type { JobContext } from '../context.ts';
import { ensureLayout } from '../map/layout.ts';
import { findMapPeople } from '../map/people.ts';
import { chosenClusters } from './naming.ts';

const PEOPLE_ON_THE_MAP = 12;

export async function pictureOfMap(
  context: JobContext,
  request: ReportRequest,
  naming: Naming,
): Promise<MapPicture> {
  const { project } = context;
  const run = readRun(project, request.filter.run).run.id;
  await ensureLayout(context, run);
  const { people } = findMapPeople(project, {
    run,
    filter: { clusters: request.filter.clusters },
    limit: PEOPLE_ON_THE_MAP,
  });
  return drawMap({
    scene: loadScene(project, run),
    clusters: chosenClusters(project, request, naming),
    people: people.map((person) => ({ ...person, ...naming.person({ ...person, address: '' }) })),
  });
}
