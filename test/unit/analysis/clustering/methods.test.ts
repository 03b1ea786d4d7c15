import { afterEach, describe, expect, test, vi } from 'vitest';
import { orderBySize } from '../../../../app/analysis/clustering/arrange.ts';
import { chooseK } from '../../../../app/analysis/clustering/choose-k.ts';
import type { Clustering, Data, TopicTree } from '../../../../app/analysis/clustering/data.ts';
import { clusterFlat, clusterLaplacian } from '../../../../app/analysis/clustering/flat.ts';
import { clusterHierarchically } from '../../../../app/analysis/clustering/hierarchy.ts';
import { peopleData, placeDocuments } from '../../../../app/analysis/clustering/people.ts';
import { splitScore } from '../../../../app/analysis/clustering/split-score.ts';
import { mergeClosest, mostNeeded } from '../../../../app/analysis/clustering/reduction.ts';
import { averageF1, normalisedMutualInformation } from '../../../../app/analysis/metrics/agreement.ts';
import { nearestNeighbours } from '../../../../app/analysis/neighbours.ts';
import { complete } from '../../../../app/analysis/steps.ts';
import { columnOf, median } from '../../../../app/numeric/dense.ts';
import { topIndices } from '../../../../app/numeric/ranking.ts';
import {
  emptySparse,
  filterEntries,
  fromEntries,
  selectRows,
  undirected,
} from '../../../../app/numeric/sparse.ts';
import { expectClose, flip, rowsOf, sumOf, times } from '../../numeric/naive.ts';
import { PAPER, plant, settings, WORDS_PER_SUBJECT } from './planted.ts';

const SIZES = [70, 60, 50, 40];
const METHODS = [
  ['the default', clusterFlat, {}],
  ['the default with pivoting', clusterFlat, { solver: 'pivoting' }],
  ['the paper preset', clusterFlat, PAPER],
  ['NMF', clusterFlat, { plain: true, balance: 0 }],
  ['SymNMF', clusterFlat, { plain: true, balance: 1 }],
  ['the tree', clusterHierarchically, {}],
  ["Du 2018's tree", clusterHierarchically, { ...PAPER, balance: 0 }],
  ['the tree of links alone', clusterHierarchically, { balance: 1 }],
  ['the Laplacian form', clusterLaplacian, {}],
] as const;

afterEach(() => vi.unstubAllEnvs());

describe.each(['citations', 'people'] as const)('with %s as links', (links) => {
  test.each(METHODS)('%s finds planted subjects and their words', (_, method, changes) => {
    const { data, truth } = plant(SIZES, { links, ties: 0.95 });
    const { W, assigned } = complete(method(data, settings(4, changes)));
    expect(averageF1(assigned, truth)).toBeGreaterThan(0.93);
    const subjects = [0, 1, 2, 3].map((cluster) =>
      topIndices(columnOf(W, cluster), 10).map((term) => Math.floor(term / WORDS_PER_SUBJECT)),
    );
    expect(subjects.map((found) => found.join('')).sort()).toEqual(
      ['0', '1', '2', '3'].map((s) => s.repeat(10)),
    );
  });

  test('text and links together beat either alone', () => {
    const { data, truth } = plant([150, 150, 150], { words: 0.22, ties: 0.55, links });
    const [text, both, ties] = [0, 0.5, 1].map((balance) =>
      normalisedMutualInformation(complete(clusterFlat(data, settings(3, { balance }))).assigned, truth),
    );
    expect(both).toBeGreaterThan(Math.max(text, ties) + 0.05);
  });
});

test('the balance decides where text and links disagree, and so does alpha', () => {
  const { data, truth: byWords } = plant([60, 60]);
  const byLinks = byWords.map((_, document) => document % 2);
  const sources = Array.from({ length: 480 }, (_, link) => link % 120);
  const targets = sources.map((source, link) => (source + 2 * [1, 7, 17, 29][Math.floor(link / 120)]) % 120);
  const crossed = { ...data, citations: undirected(fromEntries(120, 120, sources, targets)) };
  const fit = (changes) => complete(clusterFlat(crossed, settings(2, changes)));
  expect(averageF1(fit({ balance: 0.02 }).assigned, byWords)).toBeGreaterThan(0.95);
  expect(averageF1(fit({ ...PAPER, alpha: 0.01 }).assigned, byWords)).toBeGreaterThan(0.95);
  expect(averageF1(fit({ balance: 0.98, starts: 8 }).assigned, byLinks)).toBeGreaterThan(0.95);
  expect(fit({ alpha: 3, beta: 0.5 }).details).toMatchObject({ alpha: 3, beta: 0.5 });
});

test('the same seed gives the same bits on any number of threads, and another seed does not', () => {
  // Large enough that the threads are started, and running before the fit ends.
  const { data } = plant(Array(8).fill(1500), { words: 0.3, links: 'people' });
  const [one, three, other] = [
    [1, 0],
    [3, 0],
    [1, 1],
  ].map(([threads, seed]) => {
    vi.stubEnv('SKEIN_THREADS', String(threads));
    const { W, H } = complete(clusterFlat(data, settings(12, { seed, starts: 2 })));
    return Buffer.concat([W, H].map(({ values }) => Buffer.from(values.buffer)));
  });
  expect([one.equals(three), one.equals(other)]).toEqual([true, false]);
});

test('real subjects are stable, parts of one are not, and one start measures nothing', () => {
  const { data } = plant([80, 80, 80]);
  const stabilityAt = (k: number, starts = 4) =>
    complete(clusterFlat(data, settings(k, { starts }))).stability;
  expect(Math.min(...stabilityAt(3))).toBeGreaterThan(0.97);
  expect(Math.min(...stabilityAt(9))).toBeLessThan(0.75);
  expect(stabilityAt(3, 1)).toEqual([null, null, null]);
});

test.each([3, 6])('%i planted subjects choose their own number', (k) => {
  const { data } = plant(Array(k).fill(40));
  const choice = complete(chooseK(data, settings(1)));
  expect(choice.k).toBe(k);
  expect(choice.scores.length).toBeGreaterThan(4);
});

test('surplus clusters merge with those of the same direction', () => {
  const sums = [
    [9, 0, 0],
    [0, 1, 0],
    [8, 0, 1],
    [0, 0, 2],
    [0, 0, 0],
  ];
  expect([...mergeClosest(Float64Array.from(times(sums, flip(sums)).flat()), 3)].slice(0, 4)).toEqual([
    0, 1, 0, 2,
  ]);
});

test('of surplus topics, a strong one that repeats another goes before a weak one of its own', () => {
  const gram = (columns: number[][]) => Float64Array.from(times(columns, flip(columns)).flat());
  const H = [
    [5, 0, 0],
    [0, 4, 0],
    [0, 0, 1],
  ];
  const W = [
    [1, 0],
    [1, 0.01],
    [0, 1],
  ];
  expect(mostNeeded(gram(H), gram(W), 2)).toEqual([0, 2]);
});

describe('the tree', () => {
  test('puts kindred subjects under one branch', () => {
    const { data, truth } = plant([60, 60, 60, 60], { words: 0.95, kinship: 0.25, links: 'none' });
    const { tree, assigned, stability } = complete(clusterHierarchically(data, settings(4)));
    const shape = ({ cluster, children }: TopicTree) =>
      cluster === undefined
        ? `(${children.map(shape).sort().join(' ')})`
        : median(Float32Array.from(truth.filter((_, item) => assigned[item] === cluster)));
    expect(shape(tree)).toBe('((0 1) (2 3))');
    expect(Math.min(...stability)).toBeGreaterThan(0.9);
  });

  test("has HierNMF2's score, as worked out on paper", () => {
    // Ranks 1 2 3 in the parent, 1 2 3 on the left and 2 3 1 on the right; a logarithm of 1 counts as that of 2.
    const gains = [Math.log(3) / Math.log(2), 1, 0];
    const [left, right] = [gains[0] + gains[1], gains[0] + gains[1] / Math.log2(3)];
    const score = splitScore(Float32Array.of(3, 2, 1), Float32Array.of(3, 2, 1), Float32Array.of(2, 1, 3));
    expect(score).toBeCloseTo((left * right) / left ** 2, 6);
  });
});

test('people fall into their teams, and documents follow them', () => {
  const { data, truth } = plant(SIZES, { links: 'people' });
  const people = complete(clusterFlat(peopleData(data.text, data.incidence), settings(4)));
  expect(
    averageF1(
      people.assigned,
      people.assigned.map((_, person) => person / 6),
    ),
  ).toBe(1);
  expect(averageF1(placeDocuments(data.text, data.incidence, people).assigned, truth)).toBeGreaterThan(0.97);
});

test('nearest neighbours are nearly those of a full search', () => {
  const { text } = plant([40, 40]).data;
  const cosines = times(rowsOf(text), flip(rowsOf(text)));
  const best = cosines.map((row, self) =>
    sumOf(
      row
        .with(self, 0)
        .sort((a, b) => b - a)
        .slice(0, 5),
    ),
  );
  expectClose([rowsOf(complete(nearestNeighbours(text, 5))).map(sumOf)], [best], 0.01);
});

describe('awkward corpora', () => {
  const { data } = plant([12, 12]);
  const pairs = Array.from({ length: 12 }, (_, pair) => 2 * pair);
  const withoutFirst = {
    ...data,
    text: filterEntries(data.text, (_, row) => row > 1),
    citations: filterEntries(data.citations, (_, row, column) => row > 0 && column > 0),
  };
  const CORPORA: Record<string, Data> = {
    'empty documents': withoutFirst,
    'no links': { ...data, citations: emptySparse(24, 24) },
    'many components': {
      ...data,
      citations: undirected(
        fromEntries(
          24,
          24,
          pairs,
          pairs.map((row) => row + 1),
        ),
      ),
    },
    'one text many times': { ...data, text: selectRows(data.text, Array(24).fill(0)) },
    'an empty vocabulary': { ...data, text: emptySparse(24, 0) },
    'one person on everything': {
      ...data,
      citations: emptySparse(24, 24),
      incidence: fromEntries(1, 24, Array(24).fill(0), [...Array(24).keys()]),
    },
  };

  function expectSound({ W, H, assigned, stability, details }: Clustering) {
    const numbers = [...W.values, ...H.values, ...stability.map(Number), ...Object.values(details)];
    expect(numbers.filter((value) => !(value >= 0 && value < Infinity))).toEqual([]);
    expect(new Set(assigned.filter((cluster) => cluster >= 0)).size).toBe(H.columns);
    expect(H.columns).toBeGreaterThan(0);
  }

  test.each(Object.keys(CORPORA))(
    '%s: every method gives sound numbers, up to a cluster a document',
    (name) => {
      for (const [, method, changes] of METHODS) {
        // These two are refused before any fit.
        if (name === 'no links' && method === clusterLaplacian) continue;
        if (name === 'an empty vocabulary' && settings(1, changes).balance === 0) continue;
        for (const k of [1, 3, 24])
          expectSound(orderBySize(complete(method(CORPORA[name], settings(k, { ...changes, starts: 2 })))));
      }
    },
  );

  test('a document without words is placed by its links, and one without either is unassigned', () => {
    const { assigned } = complete(clusterFlat(withoutFirst, settings(2)));
    expect([assigned[0], assigned[1]]).toEqual([-1, assigned[5]]);
    expect(assigned[5]).toBeGreaterThanOrEqual(0);
  });
});
