import type { DenseMatrix } from '../../numeric/dense.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { MapDocuments, MapScene, MapState, Shading, ClusterLayout } from '../../protocol/map.ts';
import { IS_TAG_MODEL, resolveAnalysis } from '../analyses/resolve.ts';
import { loadArrays, saveArrays, type StoredArray } from '../arrays.ts';
import { LABELLED } from '../documents/overview.ts';
import type { Project } from '../project.ts';

/** The file format calls a subcluster `district`, and the layout `terrain`. */
type StoredLayout = Omit<ClusterLayout, 'subclusters'> & { districts: ClusterLayout['subclusters'] };

interface StoredMap extends Omit<MapDocuments, 'subcluster' | 'newRows'> {
  district: MapDocuments['subcluster'];
  /** One string: the `StoredLayout` as JSON. */
  terrain: string[];
  /** k × subclusters */
  profiles: Float32Array;
}

/** One entry for each person. Kept apart from the rest, since the analyst can merge and split people. */
export interface PlacedPeople {
  ids: Int32Array;
  x: Float32Array;
  y: Float32Array;
  /** The pattern of a sparse matrix, people × documents of the scene. */
  offsets: Int32Array;
  indices: Int32Array;
}

/** Each gives `document, value`. */
const SHADINGS: Record<Exclude<Shading, 'date'>, string> = {
  label: `SELECT document, label AS value FROM (${LABELLED})`,
  prediction: 'SELECT document, predicted AS value FROM shown_predictions WHERE model = @model',
  confidence: `SELECT document, confidence AS value FROM shown_predictions
    WHERE model = @model AND confidence IS NOT NULL AND NOT ${IS_TAG_MODEL}`,
};

/** Changes whenever who is who may have, or which documents are on the run's map. */
export function peopleStamp(project: Project, run: number): string {
  const { corpus = 0, people = 0 } = project.revisions();
  const placed = project.value<number>('SELECT total(document) FROM placements WHERE run = ?', run);
  return `${corpus} ${people}${placed ? ` ${placed}` : ''}`;
}

export function mapState(project: Project, run: number): MapState {
  const stored = loadArrays<{ stamp: string[] }>(project, `map ${run} people`, ['stamp']);
  if (!stored) return 'missing';
  return stored.stamp[0] === peopleStamp(project, run) ? 'ready' : 'stale';
}

export function hasScene(project: Project, run: number): boolean {
  return loadArrays(project, `map ${run}`, []) !== undefined;
}

export function saveScene(
  project: Project,
  { documents: { subcluster, ...documents }, subclusters, ...rest }: MapScene,
  profiles: DenseMatrix,
): void {
  const layout: StoredLayout = { ...rest, districts: subclusters };
  const stored: StoredMap = {
    ...documents,
    district: subcluster,
    terrain: [JSON.stringify(layout)],
    profiles: profiles.values,
  };
  project.write(['map'], () => saveArrays(project, `map ${layout.run}`, { ...stored }));
}

/** `stamp` is the one from before the people were read. */
export function savePlacedPeople(project: Project, run: number, people: PlacedPeople, stamp: string): void {
  project.write(['map'], () => saveArrays(project, `map ${run} people`, { ...people, stamp: [stamp] }));
}

function load<Arrays extends Record<keyof Arrays, StoredArray>>(
  project: Project,
  owner: string,
  names: (keyof Arrays)[],
): Arrays {
  const arrays = loadArrays<Arrays>(project, owner, names);
  if (!arrays) throw new SkeinError('input', 'The map of this run has not been drawn yet.');
  return arrays;
}

function loadClusterLayout(project: Project, run: number): ClusterLayout {
  const { terrain } = load<Pick<StoredMap, 'terrain'>>(project, `map ${run}`, ['terrain']);
  const { districts, ...rest } = JSON.parse(terrain[0]) as StoredLayout;
  return { ...rest, subclusters: districts };
}

function loadDocuments(project: Project, run: number): MapDocuments {
  const { district, ...rest } = load<Omit<StoredMap, 'terrain' | 'profiles'>>(project, `map ${run}`, [
    'ids',
    'x',
    'y',
    'district',
    'second',
  ]);
  return { ...rest, subcluster: district };
}

/** Without the documents that were placed in the run afterwards. */
export function loadDrawnScene(project: Project, run: number): MapScene {
  return { ...loadClusterLayout(project, run), documents: loadDocuments(project, run) };
}

export function loadProfiles(project: Project, { run, subclusters }: ClusterLayout): DenseMatrix {
  const { profiles } = load<Pick<StoredMap, 'profiles'>>(project, `map ${run}`, ['profiles']);
  return { rows: profiles.length / subclusters.length, columns: subclusters.length, values: profiles };
}

export function loadPlacedPeople(project: Project, run: number): PlacedPeople {
  return project.cached('map people', ['corpus', 'map'], run, () =>
    load<PlacedPeople>(project, `map ${run} people`, ['ids', 'x', 'y', 'offsets', 'indices']),
  );
}

export function readShading(
  project: Project,
  shading: keyof typeof SHADINGS,
): Iterable<{ document: number; value: string | number }> {
  return project.each(SHADINGS[shading], { model: resolveAnalysis(project).model ?? null });
}
