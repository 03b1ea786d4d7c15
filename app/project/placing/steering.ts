// A steered run starts from its parent's new documents where they were placed. It notes those places, since they
// depend on the order of imports, and its record must repeat it.

import type { Clustering } from '../../analysis/clustering/data.ts';
import { rowFinder } from '../../drawing/row-finder.ts';
import { largest, rowOf } from '../../numeric/dense.ts';
import { loadStructure, saveStructure } from '../../store/arrays.ts';
import {
  dropPlacementsInRun,
  type Placed,
  readPlacements,
  savePlacements,
} from '../../store/placing/placements.ts';
import type { Project } from '../../store/project.ts';

/** A row of the corpus that was steered, its cluster and its topic. */
export type PlacedRow = [row: number, cluster: number, topic: number | null];

const ownerOf = (run: number): string => `run ${run} inherited`;

export function listPlacedRows(project: Project, run: number, documents: Int32Array): PlacedRow[] {
  const rowOfDocument = rowFinder(documents);
  return readPlacements(project, run)
    .map(({ document, cluster, topic }): PlacedRow => [rowOfDocument(document), cluster, topic])
    .filter(([row]) => row >= 0);
}

export function saveInherited(project: Project, run: number, rows: PlacedRow[]): void {
  if (rows.length > 0) saveStructure(project, ownerOf(run), rows);
}

export function readInherited(project: Project, run: number): PlacedRow[] | undefined {
  return loadStructure(project, ownerOf(run)) as PlacedRow[] | undefined;
}

/** Only for a run that is being repeated, since the placements get no shares. */
export function restorePlacedRows(
  project: Project,
  run: number,
  documents: Int32Array,
  rows: PlacedRow[],
): void {
  dropPlacementsInRun(project, run);
  const placed = rows.map(([row, cluster, topic]): Placed => ({
    document: documents[row] ?? 0,
    cluster,
    topic,
  }));
  savePlacements(
    project,
    run,
    placed.map((one) => ({ ...one, typicality: 0, amounts: Float32Array.of(0) })),
  );
}

/** In place. Each one's cluster becomes the strongest in its row of H. Bulk mail, which has no column, is passed over. */
export function keepPlaces({ H, assigned }: Pick<Clustering, 'H' | 'assigned'>, rows: PlacedRow[]): void {
  for (const [row, cluster] of rows) {
    if (cluster > H.columns || assigned[row] === cluster - 1) continue;
    assigned[row] = cluster - 1;
    const amounts = rowOf(H, row);
    if (cluster > 0) amounts[cluster - 1] = 1.001 * largest(amounts) || 1;
    else amounts.fill(0);
  }
}
