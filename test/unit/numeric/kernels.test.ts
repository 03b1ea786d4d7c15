import { describe, expect, test } from 'vitest';
import { Block } from '../../../app/numeric/block.ts';
import type { DenseMatrix } from '../../../app/numeric/dense.ts';
import { KERNEL_VARIANTS } from '../../../app/numeric/kernels.ts';
import { apply, productPair, scaleRows, sparsePair, sum } from '../../../app/numeric/operator.ts';
import { createRandom, randomInteger } from '../../../app/numeric/random.ts';
import { estimateRowSquares } from '../../../app/numeric/sketch.ts';
import { fromEntries, multiply, transpose } from '../../../app/numeric/sparse.ts';
import { Workspace, WorkspaceFullError } from '../../../app/numeric/workspace.ts';
import {
  expectClose,
  flip,
  mix,
  randomRows,
  rowsOf,
  squaredNorm,
  times,
  toBlock,
  toSparse,
} from './naive.ts';

/** Every count of vectors in a panel, with and without padding, and more than one panel. */
const WIDTHS = [1, 4, 7, 10, 16, 19, 24, 25, 32, 33, 70];

describe.each(KERNEL_VARIANTS)('the %s kernels', (variant) => {
  const backend = { variant, threads: 1 };

  test.each(WIDTHS)('multiply sparse by dense as a naive product does, %i columns wide', (k) => {
    const random = createRandom(k);
    using workspace = new Workspace(backend);
    const A = randomRows(75, 50, random, 0.1).with(3, Array(50).fill(0));
    const [B, C] = [randomRows(50, k, random), randomRows(75, k, random)];
    const { forward, transposed } = sparsePair(workspace, toSparse(A), k);
    const out = toBlock(workspace, C);
    forward.addProduct(out, toBlock(workspace, B), -2);
    expectClose(rowsOf(out), mix(1, C, -2, times(A, B)));
    expectClose(rowsOf(apply(transposed, toBlock(workspace, C))), times(flip(A), C));
  });

  test.each(WIDTHS)('sum over several chunks as naive sums do, %i columns wide', (k) => {
    const random = createRandom(k);
    using workspace = new Workspace(backend);
    const [A, B] = [randomRows(601, k, random), randomRows(601, k, random)];
    const [a, b] = [toBlock(workspace, A), toBlock(workspace, B)];
    expectClose([[...a.gram()]], [times(flip(A), A).flat()], 1e-6);
    expectClose([[...a.columnProducts(b)]], [times(flip(A), B).map((row, j) => row[j])], 1e-6);
  });

  test('combine, extrapolate and normalise', () => {
    using workspace = new Workspace(backend);
    const [now, before] = [[[3, 0, 1]], [[1, 0, 5]]].map((rows) => toBlock(workspace, rows));
    now.extrapolate(before, 0.5);
    expect([rowsOf(now), rowsOf(before)]).toEqual([[[4, 0, 0]], [[3, 0, 1]]]);
    now.combine(2, now, -1, before);
    expect(rowsOf(now)).toEqual([[5, 0, -1]]);
    expect([...now.normaliseColumns()]).toEqual([5, 0, 1]);
    expect(rowsOf(now)).toEqual([[1, 0, -1]]);
  });
});

test('a matrix of more columns than one strip can number multiplies as any other', () => {
  const random = createRandom(1);
  const draw = (bound: number) => Int32Array.from({ length: 40_000 }, () => randomInteger(random, bound));
  const A = fromEntries(40, 140_000, draw(40), draw(140_000));
  using workspace = new Workspace();
  const B = { rows: A.columns, columns: 3, values: Float32Array.from({ length: 3 * A.columns }, random) };
  const { forward, transposed } = sparsePair(workspace, A, 3);
  const image = apply(forward, Block.from(workspace, B));
  expectClose(rowsOf(image), rowsOf(multiply(A, B)));
  const lastRows = (matrix: DenseMatrix) => [[...matrix.values.subarray(-3000)]];
  expectClose(lastRows(apply(transposed, image).read()), lastRows(multiply(transpose(A), image.read())));
});

test('sums, products and scalings act as the matrices that they stand for', () => {
  const random = createRandom(2);
  using workspace = new Workspace();
  const [A, B, C] = [
    randomRows(9, 6, random, 0.5),
    randomRows(6, 7, random, 0.5),
    randomRows(9, 7, random, 0.5),
  ];
  const [a, b, c] = [A, B, C].map((rows) => sparsePair(workspace, toSparse(rows), 2));
  const scales = Float64Array.from(A.keys());
  const scaled = scaleRows(workspace, productPair(a, b), scales);
  const formed = times(A, B).map((row, at) => row.map((value) => value * scales[at]));
  const [Y, Z] = [randomRows(7, 2, random), randomRows(9, 2, random)];
  const both = sum([scaled.forward, c.forward]);
  expectClose(rowsOf(apply(both, toBlock(workspace, Y))), times(mix(1, formed, 1, C), Y));
  expectClose(rowsOf(apply(scaled.transposed, toBlock(workspace, Z))), times(flip(formed), Z));
});

test('a sketch comes near the lengths of the rows', () => {
  using workspace = new Workspace();
  const A = randomRows(50, 200, createRandom(3), 0.3);
  const squares = estimateRowSquares(workspace, sparsePair(workspace, toSparse(A), 32).forward, 200, 16);
  expectClose([[...squares]], [A.map((row) => squaredNorm([row]))], 0.1);
});

test('a scope gives its memory back, and a workspace refuses more than it can address', () => {
  using workspace = new Workspace({ variant: 'simd', threads: 1 });
  const inScope = () => {
    using _scope = workspace.scope();
    const block = new Block(workspace, 5, 5);
    const fresh = block.values.every((value) => value === 0);
    block.values.fill(7);
    return [block.address, fresh];
  };
  expect(inScope()).toEqual([inScope()[0], true]);
  expect(() => workspace.allocate(2 ** 32)).toThrow(WorkspaceFullError);
});

test('the kernels reach memory above 2 GiB', () => {
  using workspace = new Workspace({ variant: 'simd', threads: 1 });
  workspace.allocate(2 ** 31);
  const random = createRandom(4);
  const [A, B] = [randomRows(40, 30, random, 0.2), randomRows(30, 5, random)];
  const image = apply(sparsePair(workspace, toSparse(A), 5).forward, toBlock(workspace, B));
  expectClose([[...image.gram()]], [times(flip(times(A, B)), times(A, B)).flat()]);
});
