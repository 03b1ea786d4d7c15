import { placeDraft } from '../../analysis/layout/draft.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { mapMethods, MapValues, Shading } from '../../protocol/map.ts';
import { packBits } from '../../drawing/bits.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { loadProfiles, mapState, readShading } from '../../store/map/map.ts';
import { dateByDocument } from '../../store/documents/by-document.ts';
import type { Project } from '../../store/project.ts';
import type { Handlers } from '../context.ts';
import { findCounted } from '../search/selection.ts';
import { findMapPeople, passingOnMap } from './people.ts';
import { loadScene } from './scene.ts';

function valuesOf(project: Project, run: number, shading: Shading): MapValues {
  const { ids } = loadScene(project, run).documents;
  if (shading === 'date') {
    const dateOf = dateByDocument(project);
    return { values: new Float64Array(ids.length).map((_, row) => dateOf[ids[row]]), categories: [] };
  }
  const rowOf = rowFinder(ids);
  const values = new Float64Array(ids.length).fill(NaN);
  const members = new Map<string, number[]>();
  for (const { document, value } of readShading(project, shading)) {
    const row = rowOf(document);
    if (row < 0) continue;
    if (typeof value === 'number') values[row] = value;
    else if (members.has(value)) members.get(value)?.push(row);
    else members.set(value, [row]);
  }
  const ranked = [...members].sort(([, first], [, second]) => second.length - first.length);
  ranked.forEach(([, rows], category) => {
    for (const row of rows) values[row] = category;
  });
  return { values, categories: ranked.map(([value, rows]) => ({ value, count: rows.length })) };
}

export const mapHandlers: Handlers<typeof mapMethods> = {
  'map.state': (project, { run }) => mapState(project, run),
  'map.scene': (project, { run }) => loadScene(project, run),
  'map.values': (project, { run, shading }) => valuesOf(project, run, shading),
  'map.passing': (project, { run, filter }) =>
    packBits(passingOnMap(project, run, findCounted(project, filter))),
  'map.people': findMapPeople,
  'map.place': (project, { run, memberships }) => {
    const scene = loadScene(project, run);
    const profiles = loadProfiles(project, scene);
    if (memberships.length !== profiles.rows) {
      throw new SkeinError('usage', `Run ${run} has ${profiles.rows} clusters, not ${memberships.length}.`);
    }
    return placeDraft({ ...scene, profiles }, memberships);
  },
};
