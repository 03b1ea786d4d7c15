import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createBrowser } from '../../app/cli/browser.ts';
import type { Launcher } from '../../app/project/run-job.ts';
import { ProjectService } from '../../app/project/service.ts';
import { SuggestionIndex } from '../../app/project/suggestion/suggestion-index.ts';
import type { BackTest } from '../../app/protocol/evaluation.ts';
import { Project } from '../../app/store/project.ts';
import { nameBackTestRow } from '../../app/wording/evaluation.ts';
import { type BenchOptions, mean, measureSkein, median, printTable } from './harness.ts';
import { simulateMarks } from './suggestion-marks.ts';

const SETS = ['cora', 'hep-th', 'patents-ultrasound'];
const TIMED_SET = 'hep-th';
const TIMED_QUERIES = 50;
const COMMAND_RUNS = 5;

/** Settings narrow it: --sets=cora --seeds=1 --only=quality, speed or marks. --hide=newest hides the latest documents. */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  await using browser = createBrowser();
  const seeds = Number(settings.seeds ?? 5);
  const sets = settings.only === 'speed' ? [TIMED_SET] : (settings.sets?.split(',') ?? SETS);
  const tests: BackTest[][] = [];
  for (const name of sets) {
    const path = join(scratch, `${name}.skein`);
    const project = new ProjectService(path, { create: true });
    const [documents, links] = ['documents.csv', 'links.csv'].map((file) => join(data, name, file));
    await project.run('import', { inputs: [documents], links: [links] }, { browser });
    if (settings.only === 'marks') await printMarks(name, path, seeds);
    else if (settings.only !== 'speed') {
      const results: BackTest[] = [];
      for (let seed = 0; seed < seeds; seed++)
        results.push(
          await project.run('evaluateSuggestions', { seed, newest: settings.hide === 'newest' }, { browser }),
        );
      tests.push(results);
    }
    if (name === TIMED_SET && (settings.only ?? 'speed') === 'speed')
      await timeQueries(project, path, { browser });
    project.close();
  }
  if (tests.length > 0) printQuality(sets, tests);
}

async function printMarks(name: string, path: string, seeds: number): Promise<void> {
  const project = new Project(path);
  const factorInput = await SuggestionIndex.of(project).factorInput({
    step: () => Promise.resolve(),
    warn: console.warn,
  });
  project.close();
  const recalls = Array.from({ length: seeds }, (_, seed) => simulateMarks(factorInput, seed)).flat();
  printTable(
    `${name}: recall@10 of the rest once the first ten are marked`,
    ['Texts', 'Without the marks', 'With them'],
    [[recalls.length, ...[0, 1].map((at) => mean(recalls.map((pair) => pair[at])).toFixed(3))]],
  );
}

function printQuality(sets: string[], tests: BackTest[][]): void {
  const cell = (results: BackTest[], row: number): string =>
    (['auc', 'recall'] as const)
      .map((measure) => mean(results.map(({ rows }) => rows[row][measure])).toFixed(3))
      .join(' / ');
  printTable(
    `AUC / recall@10 with 10% of the documents held out with all their links, means of ${tests[0].length} seeds`,
    ['Method', ...sets],
    tests[0][0].rows.map((row, at) => [nameBackTestRow(row), ...tests.map((results) => cell(results, at))]),
  );
}

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** The queries are the texts of documents spread over the corpus. */
async function timeQueries(project: ProjectService, path: string, launcher: Launcher): Promise<void> {
  const fitting = await milliseconds(() => project.run('prepareSuggestions', {}, launcher));
  const ids = await project.call('documents.find', { filter: {} });
  const times: number[] = [];
  const textFile = `${path}.txt`;
  for (const id of ids.filter((_, at) => at % Math.ceil(ids.length / TIMED_QUERIES) === 0)) {
    const { title, text } = await project.call('documents.get', { id });
    times.push(await milliseconds(() => project.call('suggestions.find', { draft: { title, text } })));
    writeFileSync(textFile, `${title}\n${text}`);
  }
  const commands: number[] = [];
  while (commands.length < COMMAND_RUNS)
    commands.push(1000 * (await measureSkein(['suggest', path, '--text-file', textFile, '--json'])).seconds);
  const [first, ...later] = times;
  const rows: [string, number][] = [
    ['Fitting, once for each state of the corpus', fitting],
    ['The first query after that', first],
    [`A query in an open project, median of ${later.length}`, median(later)],
    ['The slowest of those', Math.max(...later)],
    [`The whole command, from start to exit, median of ${COMMAND_RUNS}`, median(commands)],
  ];
  printTable(
    `${TIMED_SET}: 20 suggestions with reasons`,
    ['Step', 'Milliseconds'],
    rows.map(([step, time]) => [step, Math.round(time)]),
  );
}
