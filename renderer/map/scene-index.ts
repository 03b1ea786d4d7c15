import type { Point } from '../../app/drawing/geometry.ts';
import type { MapCluster, MapMatter, MapScene } from '../../app/protocol/map.ts';
import { rowFinder } from '../../app/drawing/row-finder.ts';
import type { Target } from './labels.ts';

/** One flag for each row of the scene's documents. */
export type Mask = Uint8Array;

/** A scene with the look-ups that every part of the map needs. A "row" is a position in its documents. */
export class SceneIndex {
  readonly scene: MapScene;
  readonly size: number;
  /** −1 for a document that is not on the map. */
  readonly rowOf: (id: number) => number;
  readonly #clusters: Map<number, MapCluster>;
  readonly #targets = new Map<number, Target>();

  constructor(scene: MapScene) {
    this.scene = scene;
    this.size = scene.documents.ids.length;
    this.rowOf = rowFinder(scene.documents.ids);
    this.#clusters = new Map(scene.clusters.map((cluster) => [cluster.id, cluster]));
    for (const { id } of scene.clusters) this.#targets.set(id, { kind: 'cluster', id });
    scene.subclusters.forEach(({ topic, matters = [] }, index) => {
      if (topic !== undefined) this.#targets.set(topic, { kind: 'subcluster', index });
      matters.forEach(({ id }, matter) => this.#targets.set(id, { kind: 'subcluster', index, matter }));
    });
  }

  /** The disc or the patch of a node of the tree. */
  targetOf(node: number | null): Target | undefined {
    return node === null ? undefined : this.#targets.get(node);
  }

  cluster(id: number | null): MapCluster | undefined {
    return id === null ? undefined : this.#clusters.get(id);
  }

  clusterAt(row: number): number {
    return this.scene.subclusters[this.scene.documents.subcluster[row]].cluster;
  }

  matterOf({ index, matter }: { index: number; matter?: number }): MapMatter | undefined {
    return matter === undefined ? undefined : this.scene.subclusters[index].matters?.[matter];
  }

  countByCluster(mask: Mask): Map<number, number> {
    const { clusters, subclusters, documents } = this.scene;
    const bySubcluster = new Int32Array(subclusters.length);
    for (let row = 0; row < this.size; row++) bySubcluster[documents.subcluster[row]] += mask[row];
    const counts = new Map(clusters.map(({ id }) => [id, 0]));
    subclusters.forEach(({ cluster }, index) =>
      counts.set(cluster, (counts.get(cluster) ?? 0) + bySubcluster[index]),
    );
    return counts;
  }

  pointAt(row: number): Point {
    return { x: this.scene.documents.x[row], y: this.scene.documents.y[row] };
  }

  placeOf(id: number | null): Point | undefined {
    const row = id === null ? -1 : this.rowOf(id);
    return row < 0 ? undefined : this.pointAt(row);
  }

  idsWhere(test: (row: number) => boolean): Int32Array {
    return this.scene.documents.ids.filter((_, row) => test(row));
  }

  maskOf(ids: Iterable<number>): Mask {
    const mask = new Uint8Array(this.size);
    for (const id of ids) {
      const row = this.rowOf(id);
      if (row >= 0) mask[row] = 1;
    }
    return mask;
  }
}
