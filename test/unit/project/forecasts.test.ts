import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allNodes } from '../../../app/analysis/prediction/examples.ts';
import { chooseForecast, splitByTime } from '../../../app/analysis/prediction/forecast/cutoffs.ts';
import { nextStep } from '../../../app/analysis/prediction/forecast/next-step.ts';
import { seriesWindows } from '../../../app/analysis/prediction/series.ts';
import { createRandom } from '../../../app/numeric/random.ts';
import { emptySparse } from '../../../app/numeric/sparse.ts';
import { formatStep } from '../../../app/wording/forecasts.ts';
import { workbench } from '../../workbench.ts';

const DAY = 86_400_000;

async function importSeries(series: number[][], stepOf: (step: number) => unknown = String) {
  const bench = workbench();
  const rows = series.flatMap((values, id) => values.map((value, step) => `s${id},${stepOf(step)},${value}`));
  await bench.run('import', { series: [bench.write('series.csv', ['id,step,value', ...rows].join('\n'))] });
  return bench;
}

test('ranges hold for small and large series alike, and only a series that was negative goes below zero', async () => {
  const random = createRandom(1);
  const counts = Array.from({ length: 600 }, (_, id) =>
    Array.from({ length: 25 }, () => (id < 300 ? 2 : 5000) * -Math.log(1 - random())),
  );
  const signed = Array.from({ length: 24 }, (_, step) => -5 - (step % 3));
  const { run, call } = await importSeries([...counts.map((values) => values.slice(0, -1)), signed]);
  expect(await run('train', { model: 'robust' })).toMatchObject({ nextStep: 'step 24' });

  const { rows } = await call('models.forecasts', { order: 'title', descending: false, limit: 1000 });
  expect(rows.pop().predicted).toBeCloseTo(-6, -0.5);
  expect(Math.min(...rows.map(({ low }) => low))).toBe(0);
  const held = rows.map(({ low, high }, id) => low <= counts[id][24] && counts[id][24] <= high);
  for (const some of [held.slice(0, 300), held.slice(300)]) {
    expect(some.filter(Boolean).length / 300).toBeGreaterThan(0.85);
    expect(some.filter(Boolean).length / 300).toBeLessThan(0.95);
  }
});

test('a forecast names its date and its error, in the model and in the export', async () => {
  const series = [1, 2, 3].map((slope) => Array.from({ length: 12 }, (_, month) => slope * month));
  const { run, path } = await importSeries(
    series,
    (month) => `2020-${String(month + 1).padStart(2, '0')}-01`,
  );
  expect(await run('train', { model: 'last-value' })).toMatchObject({
    nextStep: '2021-01-01',
    forecastErrors: { steps: 3, meanError: expect.closeTo(2), lastValueError: expect.closeTo(2) },
  });
  await run('export', { what: 'predictions', out: path('out.csv') });
  const [heading, first] = readFileSync(path('out.csv'), 'utf8').trim().split(/\r?\n/);
  expect(heading).toBe('id,predicted,confidence,label,title,step,low,high,last_value,typical_error');
  expect(first).toMatch(/^s0,11,[\d.]+,,s0,2021-01-01,[\d.]+,[\d.]+,11,[\d.]+$/);
});

test('validation comes after all training, and a burst at one cut-off does not choose the model', () => {
  const graph = { neighbours: emptySparse(50, 50), hyperedges: emptySparse(0, 50) };
  const series = Array.from({ length: 50 }, () => Float64Array.from(allNodes(40)));
  const { targets, windows } = seriesWindows(series, graph, [...allNodes(25).slice(1)], 1);
  const { training, validation } = splitByTime(targets, windows, createRandom(0));
  const cuts = validation.map((node) => windows[node].cut);
  expect([...new Set(cuts)]).toEqual([1, 2, 3, 4, 5, 6]);
  expect(Math.min(...training.map((node) => windows[node].cut))).toBe(7);

  const ones = new Float64Array(cuts.length).fill(1);
  const known = { ...targets, values: new Float32Array(cuts.length), offsets: ones, scales: ones };
  const offBy = (name, usually, inBurst) => ({
    name,
    validationOutputs: {
      rows: cuts.length,
      columns: 1,
      values: Float32Array.from(cuts, (cut) => (cut === 3 ? inBurst : usually)),
    },
  });
  const weights = chooseForecast([offBy('last-value', 3, 100), offBy('robust', 1, 105)], known, cuts);
  expect(weights[1]).toBeGreaterThan(0.9);
});

test.each([
  ['2020-05-01 2020-05-08 2020-05-22 2020-05-29', '2020-06-05'],
  ['2019-11-30 2019-12-31 2020-01-31', '2020-02-29'],
  ['2020-04-01 2020-07-01 2020-10-01', '2021-01-01'],
  ['2020-05-01T22:00Z 2020-05-01T23:00Z 2020-05-02T00:00Z', '2020-05-02 01:00'],
  [[11, 12, 13, 14, 15, 18, 19, 20, 21, 22].map((day) => `2020-05-${day}`).join(' '), '2020-05-25'],
])('after %s comes %s', (dates, expected) => {
  const steps = dates.split(' ').map((date) => Date.parse(date) / DAY);
  expect(formatStep({ step: nextStep(steps.at(-1), steps, true), dated: true })).toBe(expected);
});

test('numbered steps keep their pace', () => {
  expect([nextStep(0.2, [0.1, 0.2], false), nextStep(2020, [2010, 2015, 2020], false)]).toEqual([0.3, 2025]);
});
