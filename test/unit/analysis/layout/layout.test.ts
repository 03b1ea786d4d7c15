import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { placeDraft } from '../../../../app/analysis/layout/draft.ts';
import { type Layout, layOut } from '../../../../app/analysis/layout/layout.ts';
import { placePeople } from '../../../../app/analysis/layout/people.ts';
import { evenOrder } from '../../../../app/analysis/layout/slots.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { emptySparse, fromEntries } from '../../../../app/numeric/sparse.ts';
import { distance, type Point } from '../../../../app/drawing/geometry.ts';
import { DOT_RADIUS } from '../../../../app/protocol/map.ts';
import { plant } from './planted.ts';

const SIZES = [400, 300, 250, 200, 150, 100, 80, 60];
const { input, second, rowOf } = plant(SIZES);
const layout = complete(layOut(input));

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const clusterOf = (id: number, { clusters }: Layout = layout) =>
  clusters.find((cluster) => cluster.id === id)!;

function documentsOf({ documents, subclusters }: Layout) {
  return Array.from(documents.ids, (id, row) => ({
    id,
    x: documents.x[row],
    y: documents.y[row],
    subcluster: documents.subcluster[row],
    cluster: subclusters[documents.subcluster[row]].cluster,
    second: documents.second[row],
  }));
}

function leastGap(shapes: (Point & { radius?: number })[]) {
  let least = Infinity;
  shapes.forEach((shape, index) => {
    for (const other of shapes.slice(0, index)) {
      least = Math.min(least, distance(shape, other) - (shape.radius ?? 0) - (other.radius ?? 0));
    }
  });
  return least;
}

describe('clusters and documents', () => {
  test('every document gets a seat of its own inside its cluster, and no clusters overlap', () => {
    const sizes = fc.array(fc.oneof(fc.nat(4), fc.nat(160)), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(
        sizes.filter((all) => all.some(Boolean)),
        fc.nat(),
        (all, seed) => {
          const planted = plant(all, seed);
          const result = complete(layOut(planted.input));
          const documents = documentsOf(result);
          expect(result.documents.ids.toSorted()).toEqual(planted.input.ids);
          expect(leastGap(result.clusters)).toBeGreaterThan(0);
          expect(leastGap(documents)).toBeGreaterThan(2 * DOT_RADIUS);
          const strays = documents.filter((document) => {
            const home = clusterOf(planted.input.assigned[planted.rowOf(document.id)], result);
            return document.cluster !== home.id || !(distance(document, home) + DOT_RADIUS < home.radius);
          });
          expect(strays).toEqual([]);
        },
      ),
      { seed: 1, numRuns: 15 },
    );
  });

  test('a hundred clusters of very unequal size stay apart and compact', () => {
    const { clusters } = complete(layOut(plant([1500, ...Array<number>(99).fill(4)]).input));
    expect(leastGap(clusters)).toBeGreaterThan(0);
    const [width, height] = (['x', 'y'] as const).map(
      (axis) =>
        Math.max(...clusters.map((disc) => disc[axis] + disc.radius)) -
        Math.min(...clusters.map((disc) => disc[axis] - disc.radius)),
    );
    const area = clusters.reduce((sum, { radius }) => sum + Math.PI * radius ** 2, 0);
    expect(area / (width * height)).toBeGreaterThan(0.5);
  });

  test('area follows the number of documents', () => {
    expect((clusterOf(1).radius / clusterOf(6).radius) ** 2).toBeCloseTo(4, 0);
  });

  test('clusters that are alike touch', () => {
    const gaps = [1, 3, 5, 7].map((id) => leastGap([clusterOf(id), clusterOf(id + 1)]));
    expect(Math.max(...gaps)).toBeLessThan(2 * leastGap(layout.clusters));
  });

  test('subclusters keep to one theme and are named after it', () => {
    const documents = documentsOf(layout).filter(({ cluster }) => cluster <= 4);
    const named = documents.filter(({ id, cluster, subcluster }) =>
      layout.subclusters[subcluster].keywords[0].startsWith(`cluster${cluster}-theme${rowOf(id) % 2}`),
    );
    expect(named.length / documents.length).toBeGreaterThan(0.95);
  });

  test('mixed documents are known, and lean towards their other cluster', () => {
    const documents = documentsOf(layout);
    expect(documents.map((document) => document.second)).toEqual(
      documents.map(({ id }) => second[rowOf(id)]),
    );
    const gains = documents
      .filter((document) => document.second > 0)
      .map((document) => {
        const [subcluster, other] = [layout.subclusters[document.subcluster], clusterOf(document.second)];
        return (distance(subcluster, other) - distance(document, other)) / subcluster.radius;
      });
    expect(mean(gains)).toBeGreaterThan(0.4);
  });

  test('the first documents are an even sample', () => {
    const first = documentsOf(layout).slice(0, 154);
    SIZES.forEach((size, column) => {
      expect(Math.abs(first.filter(({ cluster }) => cluster === column + 1).length - size / 10)).toBeLessThan(
        3,
      );
    });
  });

  test.each([37_424, 45_000, 65_536])(
    'a quarter of %i seats leaves no long stretch of them empty',
    (count) => {
      const taken = evenOrder(count)
        .slice(0, count / 4)
        .sort();
      const gaps = taken.subarray(1).map((slot, index) => slot - taken[index]);
      expect(gaps.reduce((longest, gap) => Math.max(longest, gap))).toBeLessThanOrEqual(8);
    },
  );

  test('the seed decides the map', () => {
    expect(complete(layOut(input))).toEqual(layout);
    expect(complete(layOut({ ...input, seed: 2 })).documents.x).not.toEqual(layout.documents.x);
  });

  test('documents without words or memberships are seated too, the unassigned last', () => {
    const bare = plant([90, 60]).input;
    bare.H.values.fill(0);
    bare.W.values.fill(0);
    const result = complete(
      layOut({
        ...bare,
        divisions: { counts: emptySparse(150, 0), words: [] },
        assigned: bare.assigned.fill(0, 0, 30),
      }),
    );
    expect(result.clusters.map(({ id, size }) => [id, size])).toEqual([
      [1, 60],
      [2, 60],
      [0, 30],
    ]);
    expect(leastGap(documentsOf(result))).toBeGreaterThan(2 * DOT_RADIUS);
  });

  test('a split keeps the arrangement, although every cluster gets another number', () => {
    const split = plant([200, 200, ...SIZES.slice(1)], 7).input;
    const shifts = ({ clusters }: Layout) =>
      clusters.map((cluster) => distance(cluster, clusterOf(Math.max(1, cluster.id - 1))));
    const kept = complete(layOut({ ...split, earlier: layout.documents }));
    expect(Math.max(...shifts(kept))).toBeLessThan(1.2 * clusterOf(1).radius);
    expect(mean(shifts(kept))).toBeLessThan(mean(shifts(complete(layOut(split)))) / 2);
    expect(leastGap(kept.clusters)).toBeGreaterThan(0);
  });
});

describe('a new text', () => {
  const memberships = (shares: Record<number, number>) => SIZES.map((_, column) => shares[column + 1] ?? 0);

  test('stands in its strongest cluster, nearer to the one that it shares most with', () => {
    const towards = (other: number) => placeDraft(layout, memberships({ 3: 1, [other]: 0.8 }))!;
    for (const other of [1, 2, 4, 5, 6, 7, 8]) {
      expect(towards(other).cluster).toBe(3);
      expect(distance(towards(other), clusterOf(3))).toBeLessThan(clusterOf(3).radius);
    }
    const gains = [1, 2, 4, 5, 6, 7, 8].map(
      (other) => distance(clusterOf(3), clusterOf(other)) - distance(towards(other), clusterOf(other)),
    );
    expect(mean(gains)).toBeGreaterThan(0.2 * clusterOf(3).radius);
  });

  test('has no place without memberships', () => {
    expect(placeDraft(layout, memberships({}))).toBeNull();
  });
});

describe('people', () => {
  const rowsIn = (cluster: number, count: number) =>
    documentsOf(layout)
      .flatMap((document, row) => (document.cluster === cluster ? [row] : []))
      .slice(0, count);
  const documents = [
    [...rowsIn(1, 30), ...rowsIn(5, 2)],
    [...rowsIn(1, 10), ...rowsIn(2, 10)],
    [...rowsIn(1, 10), ...rowsIn(3, 10), ...rowsIn(5, 10), ...rowsIn(7, 10)],
    rowsIn(4, 1),
    rowsIn(4, 1),
    [...rowsIn(2, 2), ...rowsIn(1, 1), ...rowsIn(3, 1), ...rowsIn(5, 1)],
  ];
  const owners = documents.flatMap((rows, person) => rows.map(() => person));
  const { x, y } = placePeople(
    layout,
    fromEntries(documents.length, input.ids.length, owners, documents.flat()),
  );
  const places = documents.map((_, person) => ({ x: x[person], y: y[person] }));

  test('someone who keeps to a cluster stands in it', () => {
    expect(distance(places[0], clusterOf(1))).toBeLessThan(clusterOf(1).radius);
  });

  test('those who bridge clusters stand between them', () => {
    for (const place of places.slice(1, 3)) expect(leastGap([place, ...layout.clusters])).toBeGreaterThan(0);
  });

  test('single documents in other clusters do not take someone out of their own', () => {
    expect(distance(places[5], clusterOf(2))).toBeLessThan(clusterOf(2).radius);
  });

  test('people with the same documents do not hide each other', () => {
    expect(distance(places[3], places[4])).toBeGreaterThan(2 * DOT_RADIUS);
  });
});
