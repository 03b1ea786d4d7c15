// Uses Skein as time would: train, forecast, import the true step, forecast again.

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBrowser } from '../../app/cli/browser.ts';
import { ProjectService } from '../../app/project/service.ts';
import type { Forecast } from '../../app/protocol/forecasts.ts';
import { formatPercent } from '../../app/wording/format.ts';
import { type BenchOptions, mean, printTable } from './harness.ts';

/** By series, in the order of their steps. */
type Values = Map<string, number[]>;
type Outcome = Forecast & { title: string; truth: number; ridge: number };

/** The first step that each training has not seen. Tennis's links were drawn from the steps before 96. */
const TRAININGS: Record<string, number[]> = { 'series-covid': [31, 41, 51], 'series-tennis': [96, 104, 112] };
const FORECASTERS = { 'Last value': 'last', Ridge: 'ridge', Default: 'predicted' } as const;
const SIZES = { All: [0, 1], 'Smaller half': [0, 0.5], 'Next 40%': [0.5, 0.9], 'Largest tenth': [0.9, 1] };

/** `--sets=series-covid` narrows it. */
export async function run(options: BenchOptions): Promise<void> {
  for (const name of options.settings.sets?.split(',') ?? Object.keys(TRAININGS)) {
    const folder = join(options.data, name);
    const values = readValues(folder);
    const length = Math.min(...values.values().map((own) => own.length));
    const outcomes: Outcome[] = [];
    for (const [at, first] of TRAININGS[name].entries())
      outcomes.push(...(await replay(folder, values, [first, TRAININGS[name][at + 1] ?? length], options)));
    printErrors(name, outcomes);
    printCoverage(name, outcomes, values, TRAININGS[name][0]);
  }
}

function readValues(folder: string): Values {
  const values: Values = new Map();
  for (const line of readFileSync(join(folder, 'series.csv'), 'utf8').trim().split('\n').slice(1)) {
    const [id, step, value] = line.split(',');
    const own = values.get(id) ?? [];
    own[Number(step)] = Number(value);
    values.set(id, own);
  }
  return values;
}

async function replay(
  folder: string,
  values: Values,
  [first, end]: [number, number],
  { scratch }: BenchOptions,
): Promise<Outcome[]> {
  await using browser = createBrowser();
  const project = new ProjectService(undefined);
  const reveal = async (from: number, to: number, links: string[] = []): Promise<void> => {
    const path = join(scratch, `steps-${from}-${to}.csv`);
    const lines = [...values].flatMap(([id, own]) =>
      own.slice(from, to).map((value, at) => `${id},${from + at},${value}`),
    );
    writeFileSync(path, ['id,step,value', ...lines].join('\n'));
    await project.run('import', { series: [path], links }, { browser });
  };
  const forecastWith = async (model: number): Promise<(Forecast & { title: string })[]> => {
    await project.run('predict', { model }, { browser });
    return (await project.call('models.forecasts', { order: 'title', limit: values.size }))!.rows;
  };

  await reveal(0, first, [join(folder, 'links.csv')]);
  const chosen = await project.run('train', {}, { browser });
  const ridge = await project.run('train', { model: 'logistic' }, { browser });
  console.log(`Before step ${first}: ${chosen.description}`);
  const outcomes: Outcome[] = [];
  for (let step = first; step < end; step++) {
    if (step > first) await reveal(step - 1, step);
    const baseline = await forecastWith(ridge.id);
    for (const [row, forecast] of (await forecastWith(chosen.id)).entries())
      outcomes.push({
        ...forecast,
        truth: values.get(forecast.title)![forecast.step],
        ridge: baseline[row].predicted,
      });
  }
  project.close();
  return outcomes;
}

function printErrors(name: string, outcomes: Outcome[]): void {
  const steps = [...Map.groupBy(outcomes, ({ step }) => step).values()];
  const squaredErrors = (key: (typeof FORECASTERS)[keyof typeof FORECASTERS]): number[] =>
    steps.map((some) => mean(some.map((outcome) => (outcome[key] - outcome.truth) ** 2)));
  const own = squaredErrors('predicted');
  const rows = Object.entries(FORECASTERS).map(([title, key]) => {
    const errors = squaredErrors(key);
    const gains = errors.map((error, step) => error - own[step]);
    const noise = Math.sqrt(mean(gains.map((gain) => (gain - mean(gains)) ** 2)) / (gains.length - 1));
    const comparison = [
      `${mean(gains).toFixed(1)} ± ${noise.toFixed(1)}`,
      `${gains.filter((gain) => gain > 0).length} of ${gains.length}`,
    ];
    return [
      title,
      mean(errors).toFixed(1),
      mean(outcomes.map((outcome) => Math.abs(outcome[key] - outcome.truth))).toFixed(2),
      ...(key === 'predicted' ? ['', ''] : comparison),
    ];
  });
  const heading = [
    'Model',
    'MSE',
    'Mean absolute error',
    'The default’s gain',
    'Steps that the default wins',
  ];
  printTable(`${name}: errors on later steps`, heading, rows);
}

function printCoverage(name: string, outcomes: Outcome[], values: Values, seen: number): void {
  const bySize = [...values]
    .map(([id, own]) => ({ id, size: mean(own.slice(0, seen)) }))
    .sort((left, right) => left.size - right.size);
  const rows = Object.entries(SIZES).map(([title, [from, to]]) => {
    const ids = new Set(bySize.slice(from * bySize.length, to * bySize.length).map(({ id }) => id));
    const some = outcomes.filter((outcome) => ids.has(outcome.title));
    return [
      title,
      formatPercent(mean(some.map(({ low, high, truth }) => Number(low <= truth && truth <= high)))),
      mean(some.map(({ low, high }) => high - low)).toFixed(1),
      some.filter(({ low }) => low < 0).length,
    ];
  });
  printTable(`${name}: the 90% range`, ['Series', 'Held', 'Mean width', 'Below zero'], rows);
}
