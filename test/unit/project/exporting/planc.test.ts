import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hypergraphFactor } from '../../../../app/analysis/clustering/paper-problem.ts';
import { sparseSimilarity } from '../../../../app/analysis/clustering/sparse-similarity.ts';
import { piecesOfTranspose } from '../../../../app/export/planc/pieces.ts';
import { createRandom, randomInteger } from '../../../../app/numeric/random.ts';
import { fromEntries, multiply, transpose } from '../../../../app/numeric/sparse.ts';
import { shellLine } from '../../../../app/wording/shell.ts';
import { officeMail } from '../../../office.ts';
import { workbench } from '../../../workbench.ts';

const triplesIn = (text: string) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => line.split(' ').map(Number));

/** Puts pieces together as PLANC does: the parts differ by at most one, and the larger come first. */
function assemble(read: (suffix: string) => string, shape: number[], grid: number[]) {
  const [heights, widths] = shape.map((size, axis) =>
    Array.from({ length: grid[axis] }, (_, part) => Math.ceil((size - part) / grid[axis])),
  );
  return heights.flatMap((height, i) => {
    const blocks = widths.map((width, j) => {
      const block = Array.from({ length: height }, () => new Array(width).fill(0));
      for (const [row, column, value] of triplesIn(read(`${i}_${j}`))) {
        if (block[row][column] !== 0) throw new Error('An entry is repeated, or outside its piece.');
        block[row][column] = value;
      }
      return block;
    });
    return blocks[0].map((_, row) => blocks.flatMap((block) => block[row]));
  });
}

async function handedOver(options = {}, count = 61) {
  const bench = workbench();
  await bench.add('office.mbox', officeMail(count));
  const exported = async (name: string, request = {}) => {
    const { out, planc } = await bench.run('export', { what: 'planc', out: bench.path(name), ...request });
    const matrix = (letter: string, rows: number) =>
      assemble(
        (suffix) => readFileSync(join(out, `skein-${letter}${suffix}`), 'utf8'),
        [rows, planc.documents],
        planc.grid,
      );
    const write = (letter: string, columns: number[][]) => {
      writeFileSync(join(out, `skein-factors_${letter}`), Float64Array.from(columns.flat()));
      return join(out, `skein-factors_${letter}`);
    };
    /** Factors for three groups, with each topic at another scale. `other` is a document's share in the other two. */
    const solve = (groupOf: (document: number) => number, other = 1e-20) => {
      const X = matrix('X', planc.terms);
      const H = Array.from({ length: 3 }, (_, topic) =>
        X[0].map((_, document) => (groupOf(document) === topic ? 1 : other) * 30 ** topic),
      );
      const dot = (left, right) => left.reduce((sum, value, at) => sum + value * right[at], 0);
      const W = H.map((h) => X.map((term) => dot(term, h) / dot(h, h)));
      return { W, H, w: write('W', W), h: write('H', H) };
    };
    return { out, planc, matrix, write, solve };
  };
  return { ...bench, exported, ...(await exported('for planc', options)) };
}

test('pieces give the matrix back on any grid, with empty edges and empty pieces', () => {
  const random = createRandom(1);
  for (let trial = 0; trial < 40; trial++) {
    const [rows, columns] = [4 + randomInteger(random, 20), 4 + randomInteger(random, 20)];
    const cells = (size) => Int32Array.from({ length: trial * 2 }, () => randomInteger(random, size - 1));
    const matrix = fromEntries(rows, columns, cells(rows), cells(columns));
    matrix.values.forEach((_, at) => (matrix.values[at] = at % 7 === 0 ? 0 : 10 ** (20 * random() - 13)));
    const grid: [number, number] = [1 + randomInteger(random, 4), 1 + randomInteger(random, 4)];
    const files = {};
    for (const { suffix, chunks } of piecesOfTranspose(matrix, grid))
      files[suffix] = Buffer.concat([...chunks]).toString();
    const expected = Array.from({ length: columns }, () => new Array(rows).fill(0));
    for (let row = 0; row < rows; row++)
      for (let at = matrix.offsets[row]; at < matrix.offsets[row + 1]; at++)
        expected[matrix.indices[at]][row] = matrix.values[at];
    const found = assemble((suffix) => files[suffix], [columns, rows], grid);
    expect(found.map((row) => row.map(Math.fround))).toEqual(expected);
  }
});

test('the sample of a dense S is symmetric and short in every row, and ties groups as S does', () => {
  const [messages, teams] = [3000, 3];
  const random = createRandom(2);
  // One owner is on every message, each team has a list, and every hundredth message goes to a team's 200 people.
  const entries = Array.from({ length: messages }, (_, message) => {
    const first = 4 + 200 * (message % teams);
    const people =
      message % 100 === 0
        ? Array.from({ length: 200 }, (_, at) => first + at)
        : [first + randomInteger(random, 200)];
    return [0, 1 + (message % teams), ...people].map((person) => [person, message]);
  }).flat();
  const B = hypergraphFactor(
    fromEntries(
      604,
      messages,
      entries.map(([person]) => person),
      entries.map(([, message]) => message),
    ),
  );
  const S = sparseSimilarity(B);
  expect(transpose(S)).toEqual(S);
  expect(Math.max(...S.offsets.subarray(1).map((end, row) => end - S.offsets[row]))).toBeLessThanOrEqual(33);

  const values = Float32Array.from({ length: messages * teams }, (_, at) =>
    Number(Math.floor(at / teams) % teams === at % teams),
  );
  const H = { rows: messages, columns: teams, values };
  const ties = (product) =>
    product.values.reduce(
      (sums, value, at) => {
        sums[values[at]] += value;
        return sums;
      },
      [0, 0],
    );
  const [sampled, whole] = [ties(multiply(S, H)), ties(multiply(transpose(B), multiply(B, H)))];
  for (const within of [0, 1]) expect(Math.abs(sampled[within] / whole[within] - 1)).toBeLessThan(0.08);
});

test('the folder holds the X of the text matrix, a multiple of S, and weights that undo the multiple', async () => {
  const { run, path, out, planc, matrix, exported } = await handedOver({ ranks: 6, k: 3 }, 11);
  expect(planc).toMatchObject({ method: 'joint', documents: 11, grid: [3, 2] });
  const whole = async (what, rows) => {
    const text = readFileSync((await run('export', { what, out: path('m.txt') })).out, 'utf8');
    return assemble(() => text, [rows, 11], [1, 1]).flat();
  };
  const [X, S] = [await whole('text-matrix', planc.terms), await whole('link-matrix', 11)];
  expect(matrix('X', planc.terms).flat()).toEqual(X.map((value) => expect.closeTo(value, 7)));
  // People with so few messages need no sample.
  const written = matrix('S', 11).flat();
  expect(written).toEqual(S.map((value) => expect.closeTo(4 * value, 5)));
  const [alpha, beta] = /--alpha (\S+) --beta (\S+)/.exec(planc.command)!.slice(1).map(Number);
  expect(alpha * Math.hypot(...written) ** 2).toBeCloseTo(Math.hypot(...X) ** 2, 3);
  expect(beta).toBeCloseTo(alpha * Math.max(...written), 4);
  expect(planc.command).toContain(`cd '${out}' && `);
  expect(planc.command).toMatch(new RegExp(`mpirun -np 6 .* -d '${planc.terms} 11' -p '3 2' -k 3 `));

  const plain = await exported('nmf', { method: 'nmf', filter: { query: 'cargo OR crane' } });
  expect(plain.planc.documents).toBeLessThan(5);
  expect(plain.planc.h).toBeUndefined();
  expect(readdirSync(plain.out)).toEqual(['skein-X0_0', 'skein-planc.json', 'skein-planc.sha256']);
  await expect(exported('for planc')).rejects.toThrow('is there already');
  await expect(exported('new', { ranks: 12 })).rejects.toThrow('Each rank needs a document');
  await expect(exported('new', { k: 12 })).rejects.toThrow('more clusters');
  await expect(exported('new', { pseudonyms: true })).rejects.toThrow('can use pseudonyms');
  await expect(run('export', { what: 'terms', out: path('t.csv'), ranks: 2 })).rejects.toThrow('for PLANC');
  expect(existsSync(path('new'))).toBe(false);
});

test.runIf(process.platform === 'linux')(
  'the command takes any path as text, and stops at a cut piece',
  async () => {
    const { exported } = await handedOver();
    const { out, planc } = await exported(`it's $(touch x) "a":\n\u202eb`, { ranks: 2 });
    expect(planc.command).not.toMatch(/[\n\u202e]/);
    const start = () =>
      execFileSync('bash', ['-c', `mpirun() { pwd; }; ${planc.command}`], {
        encoding: 'utf8',
        stdio: 'pipe',
      });
    expect(start()).toBe(`${out}\n`);
    truncateSync(join(out, 'skein-S0_0'), 100);
    expect(start).toThrow('did NOT match');
    expect(shellLine(['a b', '', '~', '=a', 1e-9])).toBe(`'a b' '' '~' '=a' 1e-9`);
  },
);

test('binary factors come back as a run, and wrong, cut or stale ones do not', async () => {
  const { run, call, add, out, solve, write, warnings, person } = await handedOver({ ranks: 4 });
  const { W, H, h, w } = solve((document) => (document === 60 ? -1 : document % 3));
  const imported = (request = {}) => run('importFactors', { h, ...request });
  const { clusters, unassigned } = await imported();
  expect([clusters.map(({ size }) => size), unassigned]).toEqual([[20, 20, 20], 1]);
  expect(clusters[1].keywords.slice(0, 12)).toContain('cargo');
  expect(await call('runs.get')).toMatchObject({
    description: 'Text and links (JointNMF) by PLANC',
    outsideFactors: true,
  });

  const refusals: [string, number[][], string][] = [
    ['H', [H.flat().slice(0, -1)], 'cut short'],
    ['H', H.slice(0, 2), 'has 3 topics, but'],
    ['H', [], 'is empty'],
    ['H', [H[0], H[1], H[2].with(4, NaN)], 'NaN in row 5 of topic 3'],
    ['H', [H[0].with(0, -1), H[1], H[2]], '-1 in row 1'],
    ['H', H.map((column) => column.toReversed()), 'do not fit'],
    ['H', H.map((column) => column.map(() => 0)), 'do not fit'],
    ['W', [W[0], W[2], W[1]], 'do not fit'],
  ];
  for (const [letter, columns, message] of refusals) {
    write(letter, columns);
    await expect(imported(), message).rejects.toThrow(message);
    write(letter, letter === 'H' ? H : W);
  }
  await expect(imported({ w: join(out, 'skein-X0_0') })).rejects.toThrow('is text and the other is not');
  await expect(imported({ h: out })).rejects.toThrow('no file');
  rmSync(w);
  await expect(imported()).rejects.toThrow('there is none beside');
  write('W', W);

  await call('edit.mergePeople', { people: [(await person('Okonkwo')).id, (await person('Whitlock')).id] });
  expect((await imported()).run).toBe(2);
  expect(warnings.at(-1)).toContain('changed since the export');
  await add('more.mbox', officeMail(1, { first: 61 }));
  await expect(imported()).rejects.toThrow(/61 documents.* against 62 documents/);
  rmSync(join(out, 'skein-planc.json'));
  await expect(imported()).rejects.toThrow('for 62 documents');
});

test('factors of an analysis with documents set aside come back to it alone', async () => {
  const { run, call, exported } = await handedOver();
  await call('edit.setAside', { filter: { documents: [1, 2, 3] }, reason: 'Junk' });
  const documents = Array.from({ length: 33 }, (_, at) => at + 1);
  const { id: analysis } = await call('analyses.create', { name: 'Early', filter: { documents } });
  const { planc, solve } = await exported('early', { analysis, method: 'nmf' });
  // Taken at these scales, every document would be in the third cluster.
  const { h } = solve((document) => document % 3, 0.04);
  expect(planc.h).toBe(h);
  const { clusters } = await run('importFactors', { analysis, h });
  expect(clusters.map(({ size }) => size)).toEqual([10, 10, 10]);
  await expect(run('importFactors', { h })).rejects.toThrow('Name the analysis');
});
