import { dot, total } from '../../numeric/dense.ts';
import { createRandom, sampleIndices } from '../../numeric/random.ts';
import { selectRows, type SparseMatrix } from '../../numeric/sparse.ts';

interface PairScores {
  precision: number;
  recall: number;
  f1: number;
}

/** The items that have exactly the same classes, counted by cluster. */
interface Kind {
  classes: Set<number>;
  size: number;
  byCluster: Float64Array;
}

/** Kinds are compared in pairs, so with more of them than this the scores are those of a sample. */
const MOST_KINDS = 2000;

/**
 * Over all pairs of items: how well sharing a cluster foretells sharing at least one class. `classes` is
 * items × classes, and an item whose cluster is −1 shares it with no other.
 */
export function pairScores(clusters: Int32Array, classes: SparseMatrix): PairScores {
  const k = clusters.reduce((most, cluster) => Math.max(most, cluster + 1), 0);
  const kinds = new Map<string, Kind>();
  const sizes = new Float64Array(k);
  for (const [item, cluster] of clusters.entries()) {
    const own = classes.indices.subarray(classes.offsets[item], classes.offsets[item + 1]);
    const kind = kinds.get(own.join()) ?? { classes: new Set(own), size: 0, byCluster: new Float64Array(k) };
    if (kinds.set(own.join(), kind).size > MOST_KINDS) {
      const sample = sampleIndices(clusters.length, MOST_KINDS, createRandom(0));
      return pairScores(
        sample.map((at) => clusters[at]),
        selectRows(classes, sample),
      );
    }
    kind.size++;
    if (cluster < 0) continue;
    kind.byCluster[cluster]++;
    sizes[cluster]++;
  }

  // These count ordered pairs, less those of an item with itself.
  const together = dot(sizes, sizes) - total(sizes);
  let [alike, both] = [0, 0];
  for (const first of kinds.values()) {
    for (const second of kinds.values()) {
      if (first.classes.isDisjointFrom(second.classes)) continue;
      alike += first.size * (second.size - (first === second ? 1 : 0));
      both += dot(first.byCluster, second.byCluster) - (first === second ? total(first.byCluster) : 0);
    }
  }
  return {
    precision: both / (together || 1),
    recall: both / (alike || 1),
    f1: (2 * both) / (together + alike || 1),
  };
}
