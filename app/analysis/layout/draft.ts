import { columnOf, type DenseMatrix, dot } from '../../numeric/dense.ts';
import { topIndices } from '../../numeric/ranking.ts';
import { UNASSIGNED } from '../../protocol/filter.ts';
import type { Point } from '../../drawing/geometry.ts';
import type { Layout } from './layout.ts';
import { clusterBearings, meanDirection, sharesOf } from './memberships.ts';

/** How far from a subcluster's centre a text may stand, as a share of its radius. */
const REACH = 0.6;

/** Places a new text as its row of H would have been placed: in the subcluster most like it, leaning as it leans. */
export function placeDraft(
  { clusters, subclusters, profiles }: Omit<Layout, 'documents'>,
  memberships: readonly number[],
): (Point & { cluster: number }) | null {
  const H: DenseMatrix = { rows: 1, columns: memberships.length, values: Float32Array.from(memberships) };
  const shares = sharesOf(H, [0]).values;
  const strengths = clusters.map(({ id }) => (id === UNASSIGNED ? 0 : shares[id - 1]));
  const strongest = topIndices(strengths, 1, 0).at(0);
  if (strongest === undefined) return null;
  const home = clusters[strongest];

  const differences = subclusters.map((_, subcluster) =>
    columnOf(profiles, subcluster).map((mean, column) => shares[column] - mean),
  );
  const closeness = differences.map((difference, subcluster) =>
    subclusters[subcluster].cluster === home.id ? -dot(difference, difference) : -Infinity,
  );
  const [nearest] = topIndices(closeness, 1);
  const { x, y, radius } = subclusters[nearest];
  const lean = meanDirection(differences[nearest], clusterBearings(home, clusters, shares.length));
  // A difference of a fifth of the shares already reaches half of the way.
  const scale = (REACH * radius) / (0.2 + Math.hypot(lean.x, lean.y));
  return { cluster: home.id, x: x + scale * lean.x, y: y + scale * lean.y };
}
