import { addNewcomers } from '../../analysis/layout/newcomers.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import type { MapScene } from '../../protocol/map.ts';
import { loadDrawnScene, loadProfiles } from '../../store/map/map.ts';
import { listNew, readPlacements } from '../../store/placing/placements.ts';
import type { Project } from '../../store/project.ts';

/** The map as it was drawn, with the documents that were placed in the run since. */
export function loadScene(project: Project, run: number): MapScene {
  return project.cached('map scene', ['corpus', 'map', 'runs'], run, () => {
    const drawn = loadDrawnScene(project, run);
    const marked = Int32Array.from(listNew(project, run));
    if (marked.length === 0) return drawn;
    const scene = addNewcomers(drawn, loadProfiles(project, drawn), readPlacements(project, run));
    const newRows = marked.map(rowFinder(scene.documents.ids)).filter((row) => row >= 0);
    return { ...scene, documents: { ...scene.documents, newRows } };
  });
}
