import { join } from 'node:path';
import { createBrowser } from '../../app/cli/browser.ts';
import { studyTables } from '../../app/cli/commands/evaluate-prediction.ts';
import { scoreHeadings } from '../../app/cli/commands/train.ts';
import { ProjectService } from '../../app/project/service.ts';
import type { Jobs } from '../../app/protocol/jobs.ts';
import type { Params } from '../../app/protocol/method.ts';
import { evaluatePredictionRequest } from '../../app/protocol/prediction.ts';
import { describeReliability } from '../../app/wording/reliability.ts';
import { type BenchOptions, mailIn, printTable } from './harness.ts';

interface DataSet {
  files(folder: string): Params<Jobs['import']>;
  request: Params<Jobs['evaluatePrediction']>;
}

const linkedTable: DataSet['files'] = (folder) => ({
  inputs: [join(folder, 'documents.csv')],
  links: [join(folder, 'links.csv')],
});

const DATA_SETS: Record<string, DataSet> = {
  cora: { files: linkedTable, request: {} },
  'patents-ep': { files: linkedTable, request: { studies: ['models'] } },
  'enron-berkeley': {
    files: (folder) => ({ inputs: mailIn(folder), labelFrom: 'folder' }),
    request: { studies: ['models'] },
  },
  'series-covid': {
    files: (folder) => ({ series: [join(folder, 'series.csv')], links: [join(folder, 'links.csv')] }),
    request: { studies: ['models'], shares: [50], cutoffs: [0, 5, 10, 15] },
  },
};

/** Settings narrow it: --sets=cora,series-covid --studies=models --models=sgc,default --shares=10,50 --splits=1 --seed=3. */
export async function run({ data, settings }: BenchOptions): Promise<void> {
  await using browser = createBrowser();
  const given = {
    studies: settings.studies?.split(','),
    models: settings.models?.split(','),
    shares: settings.shares?.split(',').map(Number),
    seed: settings.seed && Number(settings.seed),
    splits: settings.splits && Number(settings.splits),
  };
  const narrowed = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));

  for (const name of settings.sets?.split(',') ?? Object.keys(DATA_SETS)) {
    const set = DATA_SETS[name];
    const project = new ProjectService(undefined);
    await project.run('import', set.files(join(data, name)), { browser });
    const request = evaluatePredictionRequest.parse({ ...set.request, ...narrowed });
    const { rows, splits } = await project.run('evaluatePrediction', request, { browser });
    project.close();
    const cutoffs = request.cutoffs.length > 1 ? ` at each of ${request.cutoffs.length} cut-offs` : '';
    const title = `${name}: test ${scoreHeadings(rows[0]).join(' / ')} by training share, means of ${splits} splits${cutoffs}`;
    for (const { heading, lines } of studyTables(rows)) printTable(title, heading, lines);
    const reliability = describeReliability(rows);
    if (reliability) printTable(`${name}: ${reliability.summary}`, reliability.heading, reliability.lines);
  }
}
