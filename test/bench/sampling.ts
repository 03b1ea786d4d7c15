import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { averageF1, normalisedMutualInformation } from '../../app/analysis/metrics/agreement.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { drawSample } from '../../app/project/clusters/sample.ts';
import { loadCorpus } from '../../app/project/preparation/load.ts';
import { clusterRequest } from '../../app/protocol/clusters.ts';
import { runJob } from '../../app/project/run-job.ts';
import { loadRunArrays } from '../../app/store/clusters/runs.ts';
import { Project } from '../../app/store/project.ts';
import { nodeByDocument } from '../../app/store/topics/topics.ts';
import { type BenchOptions, printTable } from './harness.ts';
import { importSet } from './matrices.ts';

/** Of the documents. An eighth is the share of the default sample in two million. */
const SHARES = [1, 1 / 2, 1 / 8];

/** Default runs on samples beside one on all. `--set` names the data, or `--project` a project, which is copied. */
export async function run(options: BenchOptions): Promise<void> {
  const { set = 'enron-inboxes', project: file } = options.settings;
  const copy = join(options.scratch, 'copy.skein');
  if (file) copyFileSync(file, copy);
  const project = file ? new Project(copy) : await importSet(options, set);
  await using browser = createBrowser();
  const cluster = async (request: object) => {
    const result = await runJob(project, 'cluster', request, { browser });
    const { documents, assigned } = loadRunArrays(project, result.run, ['documents', 'assigned']);
    const nodeOf = nodeByDocument(project, result.run);
    const finest = documents.map((document) => nodeOf[document] - 1);
    return { ...result, assigned: assigned.map((id) => id - 1), finest };
  };
  const corpus = loadCorpus(project);
  const whole = await cluster({ seed: 0 });
  const rows: (string | number)[][] = [];
  for (const share of SHARES) {
    const sampleSize = Math.round(share * whole.assigned.length);
    const { clusters, topics = [], unassigned, assigned, finest } = await cluster({ seed: 1, sampleSize });
    const isFitted = new Set(drawSample(corpus, clusterRequest.parse({ seed: 1, sampleSize }))?.rows);
    const among = (fitted: boolean) => {
      const chosen = (_: number, row: number) => isFitted.has(row) === fitted;
      return isFitted.size > 0
        ? normalisedMutualInformation(whole.assigned.filter(chosen), assigned.filter(chosen))
        : NaN;
    };
    const scores = [
      averageF1(whole.assigned, assigned),
      normalisedMutualInformation(whole.assigned, assigned),
      among(true),
      among(false),
      normalisedMutualInformation(whole.finest, finest),
    ];
    rows.push([
      sampleSize,
      clusters.length,
      topics.length,
      unassigned,
      ...scores.map((score) => (Number.isNaN(score) ? '' : score.toFixed(3))),
    ]);
  }
  project.close();
  printTable(
    `Agreement with a fit of all documents from another seed, which has ${whole.clusters.length} clusters and ${whole.topics?.length} topics`,
    [
      'Fitted',
      'Clusters',
      'Topics',
      'Unassigned',
      'Average F1',
      'NMI',
      'of the fitted',
      'of the placed',
      'of the finest nodes',
    ],
    rows,
  );
}
