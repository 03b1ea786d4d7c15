import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import { averageF1 } from '../../app/analysis/metrics/agreement.ts';
import { majorities } from '../../app/analysis/topics/labels.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { clusterByDocument } from '../../app/project/clusters/runs.ts';
import { runJob } from '../../app/project/run-job.ts';
import { findDocuments } from '../../app/project/search/selection.ts';
import { readOrigins } from '../../app/store/documents/documents.ts';
import { readLabels } from '../../app/store/prediction/targets.ts';
import { Project } from '../../app/store/project.ts';
import { nodeByDocument } from '../../app/store/topics/topics.ts';
import { type BenchOptions, printTable } from './harness.ts';

const SETS = ['cora', 'r-lists', 'enron-berkeley'];

/** Cora has no dates, so every tenth paper comes later. */
function splitTable(folder: string, scratch: string) {
  const [heading, ...rows] = parse(readFileSync(join(folder, 'documents.csv')));
  return [false, true].map((isLate) => {
    const path = join(scratch, `${isLate ? 'late' : 'early'}.csv`);
    writeFileSync(path, stringify([heading, ...rows.filter((_, row) => (row % 10 === 9) === isLate)]));
    return { inputs: [path], links: isLate ? [] : [join(folder, 'links.csv')] };
  });
}

/** By whole files, each dated by its first message. */
function splitMail(folder: string) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .flatMap(({ parentPath, name }) => {
      const text = readFileSync(join(parentPath, name), 'latin1');
      const date = Date.parse(/^Date: (.*)/m.exec(text)?.[1] ?? '');
      const messages = text.match(/^From .*\nFrom: /gm)?.length ?? 1;
      return Number.isNaN(date) ? [] : { path: join(parentPath, name), date, messages };
    })
    .sort((first, second) => second.date - first.date);
  let left = files.reduce((sum, { messages }) => sum + messages, 0) / 10;
  const late = 1 + files.findIndex(({ messages }) => (left -= messages) <= 0);
  return [files.slice(late), files.slice(0, late)].map((part) => ({
    inputs: part.map(({ path }) => path).sort(),
  }));
}

function cpuSeconds(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** Clusters nine tenths of each set, imports the rest, and compares its placing with a default run on the whole. */
export async function run({ data, scratch }: BenchOptions): Promise<void> {
  const columns: Record<string, string>[] = [];
  for (const name of SETS) {
    const folder = join(data, name);
    const [early, late] = name === 'cora' ? splitTable(folder, scratch) : splitMail(folder);
    const project = new Project(join(scratch, `${name}.skein`), { create: true });
    await using browser = createBrowser();
    await runJob(project, 'import', early, { browser });
    await runJob(project, 'cluster', {}, { browser });
    let started = 0;
    const onProgress = ({ stage }) => stage === 'Placing new documents' && (started ||= cpuSeconds());
    const { placement } = await runJob(project, 'import', late, { browser, onProgress });
    const placed = cpuSeconds();
    await runJob(project, 'cluster', {}, { browser });
    const share = (placed - started) / (cpuSeconds() - placed);
    columns.push({
      'Placed / fitting none': `${placement!.placed} / ${placement!.unplaced}`,
      ...compare(project),
      'Processor time, of the full run’s': share.toFixed(2),
    });
    project.close();
  }
  printTable(
    'Placing the latest tenth, beside a full run',
    ['', ...SETS],
    Object.keys(columns[0]).map((row) => [row, ...columns.map((column) => column[row])]),
  );
}

function compare(project: Project): Record<string, string> {
  const [old, added] = [{ not: { isNew: true } }, { isNew: true }].map((filter) =>
    findDocuments(project, { ...filter, run: 1 }),
  );
  const among = (documents: Int32Array, nodeOf: Int32Array) =>
    documents.map((document) => nodeOf[document] - 1);
  // A node of the first run stands for the node of the second that holds most of its old documents.
  const agreement = ([first, second]: Int32Array[]) => {
    const heirs = majorities(among(old, first), among(old, second));
    const agrees = (document: number) => heirs[first[document] - 1] === second[document] - 1;
    return [added, old]
      .map((documents) => (documents.filter(agrees).length / documents.length).toFixed(2))
      .join(' / ');
  };
  const [clusters, nodes] = [clusterByDocument, nodeByDocument].map((read) => [
    read(project, 1),
    read(project, 2),
  ]);
  const given = readLabels(project);
  const labels = Array.from(
    added,
    (id) => given.get(id) ?? basename(dirname(readOrigins(project, id)[0].source)),
  );
  const names = [...new Set(labels)];
  const classes = Int32Array.from(labels, (label) => names.indexOf(label));
  return {
    'Same cluster: new / old documents': agreement(clusters),
    'Same finest node: new / old documents': agreement(nodes),
    'Average F1 on the new ones’ labels: placed / full run': clusters
      .map((clusterOf) => averageF1(among(added, clusterOf), classes).toFixed(3))
      .join(' / '),
  };
}
