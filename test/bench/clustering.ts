import { existsSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { entryCount } from '../../app/analysis/clustering/data.ts';
import { descend } from '../../app/analysis/clustering/descent.ts';
import { jointProblem } from '../../app/analysis/clustering/problem.ts';
import { startRandomly } from '../../app/analysis/clustering/starts.ts';
import { averageF1, normalisedMutualInformation } from '../../app/analysis/metrics/agreement.ts';
import { complete } from '../../app/analysis/steps.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { Block } from '../../app/numeric/block.ts';
import { rowArgmax } from '../../app/numeric/dense.ts';
import { pivoting } from '../../app/numeric/nnls.ts';
import { createRandom } from '../../app/numeric/random.ts';
import { mapEntries } from '../../app/numeric/sparse.ts';
import { Workspace } from '../../app/numeric/workspace.ts';
import { fitClustering } from '../../app/project/clusters/fit.ts';
import { inputOf, settingsOf } from '../../app/project/clusters/input.ts';
import { loadCorpus } from '../../app/project/preparation/load.ts';
import { peopleOf } from '../../app/project/people/handlers.ts';
import { runJob } from '../../app/project/run-job.ts';
import { createTask } from '../../app/project/task.ts';
import { clusterRequest, type ClusterResult } from '../../app/protocol/clusters.ts';
import { readOrigins } from '../../app/store/documents/documents.ts';
import type { Project } from '../../app/store/project.ts';
import { readLabels } from '../../app/store/prediction/targets.ts';
import { type BenchOptions, mean, measurePeer, printTable } from './harness.ts';
import { importSet, writeSparse } from './matrices.ts';

const LABELLED = ['cora', 'patents-ep', 'r-lists'];
/** Scored where the data folder has it. It has no links. */
const NEWSGROUPS = '20-newsgroups';
const TEXT_METHODS = {
  Default: {},
  'Without similar texts': { neighbours: 'ignore' },
  'Number of clusters chosen': { k: undefined },
};
const METHODS = {
  Default: {},
  'As published': { preset: 'paper' },
  'Text alone, default recipe': { balance: 0 },
  'Text alone, plain NMF': { method: 'nmf' },
  'Links alone, default recipe': { balance: 1 },
  'Links alone, plain SymNMF': { method: 'symnmf' },
};

const ENRON_CLUSTERS = 20;
/** From Du 2018's case study of the same messages. */
const TALK_TOPICS = [
  'ubs warburg forecast confidential win',
  'blackberry handheld wireless',
  'california power confidential tariff pursuant',
  'caiso refund ferc proceedings',
  'burrito peace things price market board california',
  'document fax tonight sign back attach thanks',
  'wholesale policy compliance receipt legal service',
  'enron please know meeting contact call any time',
  'london conference meeting next week',
  'handheld blackberry wireless agreement confidential',
  'testify witness fault burden cut budget',
  'california electricity energy price market rate bill',
  'recommendation template participant management',
  'passcode please effective confidential change',
  'stanford university expert try best mail california',
  'account invoice trust fund transfer',
  'expense report employee name approve amount',
  'folder audit access apollo email sensitivity server',
  'sent talk presentation infrastructure amendment',
  'hpl aep agreement compete deal arrangement',
];
const TALK_MEMBERSHIPS = { 1: 1069, 2: 149, 3: 45, 4: 17, 5: 8, '6 or more': 9 };
/** A topic is found where a cluster has this many of its words among that many keywords. */
const MATCH = { words: 3, keywords: 20 };
const KEYWORDS_SHOWN = 6;
const LEADERS_SHOWN = 6;
const REFERENCE = { sets: ['cora', 'enron-berkeley'], k: 10, iterations: 30 };

/** Settings: --seeds=5, and --reference=joint_nmf.py to check the paper preset against that implementation. */
export async function run(options: BenchOptions): Promise<void> {
  const { seeds: count = '5', reference } = options.settings;
  const seeds = Array.from({ length: Number(count) }, (_, seed) => seed);
  const columns: string[][] = [];
  const checks: string[][] = [];
  for (const name of [...LABELLED, 'enron-berkeley']) {
    const project = await importSet(options, name);
    if (LABELLED.includes(name)) columns.push(await scoreMethods(project, METHODS, seeds));
    else await studyEnron(project, seeds);
    if (reference && REFERENCE.sets.includes(name))
      checks.push([name, ...(await checkAgainst(reference, project, join(options.scratch, name)))]);
    project.close();
  }
  printTable(
    `Average F1 / NMI on the labelled documents, k = number of classes, means of ${seeds.length} seeds`,
    ['Method', ...LABELLED],
    Object.keys(METHODS).map((method, row) => [method, ...columns.map((column) => column[row])]),
  );
  if (existsSync(join(options.data, NEWSGROUPS))) await scoreNewsgroups(options, seeds);
  if (checks.length === 0) return;
  printTable(
    `As published / float64 reference, from one start, k = ${REFERENCE.k}, ${REFERENCE.iterations} iterations`,
    ['Set', 'Alpha', 'Beta', 'Explained part of the objective', 'Same cluster'],
    checks,
  );
}

async function scoreNewsgroups(options: BenchOptions, seeds: number[]): Promise<void> {
  const project = await importSet(options, NEWSGROUPS);
  const cells = await scoreMethods(project, TEXT_METHODS, seeds);
  project.close();
  printTable(
    `${NEWSGROUPS}, means of ${seeds.length} seeds`,
    ['Method', 'Average F1 / NMI'],
    Object.keys(TEXT_METHODS).map((method, row) => [method, cells[row]]),
  );
}

function percent(share: number): string {
  return `${(100 * share).toFixed(1)}%`;
}

/** Where a set has no labels, a message's folder is its class. */
function classesOf(project: Project, documents: Int32Array): Int32Array {
  const given = readLabels(project);
  const labels = Array.from(documents, (id) =>
    given.size > 0 ? given.get(id) : basename(dirname(readOrigins(project, id)[0].source)),
  );
  const classes = [...new Set(labels)].filter((label) => label !== undefined);
  return Int32Array.from(labels, (label) => (label === undefined ? -1 : classes.indexOf(label)));
}

async function scoreMethods(project: Project, methods: object, seeds: number[]): Promise<string[]> {
  const corpus = loadCorpus(project);
  const classes = classesOf(project, corpus.documents);
  const labelled = (groups: Int32Array) => groups.filter((_, row) => classes[row] >= 0);
  const k = new Set(labelled(classes)).size;
  const cells: string[] = [];
  for (const method of Object.values(methods)) {
    const request = clusterRequest.parse({ k, ...method });
    const input = inputOf(corpus, request);
    const results: Int32Array[] = [];
    for (const seed of seeds)
      results.push((await fitClustering(input, { ...request, seed }, createTask())).clustering.assigned);
    const scores = [averageF1, normalisedMutualInformation].map((score) =>
      mean(results.map((assigned) => score(labelled(assigned), labelled(classes)))).toFixed(3),
    );
    cells.push(scores.join(' / '));
  }
  return cells;
}

/** For each of Du 2018's topics, the keywords of the cluster that has most of its words, if that is enough. */
function matchTopics(project: Project, { clusters }: ClusterResult): (string[] | undefined)[] {
  const corpus = loadCorpus(project);
  const termsOf = (text: string) => new Set(corpus.vectorise(text).indices);
  const found = clusters.map(({ keywords }) => termsOf(keywords.slice(0, MATCH.keywords).join(' ')));
  return TALK_TOPICS.map((topic) => {
    const shared = found.map((terms) => terms.intersection(termsOf(topic)).size);
    const most = Math.max(...shared);
    return most >= MATCH.words ? clusters[shared.indexOf(most)].keywords : undefined;
  });
}

async function studyEnron(project: Project, seeds: number[]): Promise<void> {
  await using browser = createBrowser();
  const runs = [];
  for (const method of ['As published', 'Default'] as const) {
    for (const seed of seeds) {
      const request = { ...METHODS[method], k: ENRON_CLUSTERS, seed };
      const result = await runJob(project, 'cluster', request, { browser });
      const documents = result.clusters.reduce((sum, { size }) => sum + size, result.unassigned);
      const people = peopleOf(project, { run: result.run })
        .map(({ name, memberships }) => ({ name, count: memberships.length }))
        .sort((first, second) => second.count - first.count);
      const largest = result.clusters[0].size / documents;
      runs.push({ method, seed, largest, people, topics: matchTopics(project, result) });
    }
  }
  const firsts = runs.filter(({ seed }) => seed === 0);
  const heading = ['Du 2018', ...firsts.map(({ method }) => method)];
  printTable(
    `enron-berkeley, k = ${ENRON_CLUSTERS}, seed 0: clusters with ${MATCH.words} of a topic's words among their first ${MATCH.keywords}`,
    heading,
    TALK_TOPICS.map((topic, row) => [
      topic,
      ...firsts.map(({ topics }) => topics[row]?.slice(0, KEYWORDS_SHOWN).join(' ') ?? ''),
    ]),
  );
  const last = Object.keys(TALK_MEMBERSHIPS).length;
  printTable(
    'People by their number of memberships, seed 0',
    ['Memberships', ...heading],
    Object.entries(TALK_MEMBERSHIPS).map(([name, inTalk], row) => [
      name,
      inTalk,
      ...firsts.map(({ people }) => people.filter(({ count }) => Math.min(count, last) === row + 1).length),
    ]),
  );
  printTable(
    'enron-berkeley by seed',
    ['Method', 'Seed', 'Largest cluster', "Du 2018's topics found", 'Most memberships'],
    runs.map(({ method, seed, largest, topics, people }) => [
      method,
      seed,
      percent(largest),
      topics.filter(Boolean).length,
      people
        .slice(0, LEADERS_SHOWN)
        .map(({ name, count }) => `${name} ${count}`)
        .join(', '),
    ]),
  );
}

/** The reference gets the raw counts and links, so the weighting of both is checked too. */
async function checkAgainst(reference: string, project: Project, folder: string): Promise<string[]> {
  const { k, iterations } = REFERENCE;
  const prepared = loadCorpus(project);
  // The words of a thread's subject count as fractions, for which Du 2018's 1 + ln tf is not meant.
  const corpus = { ...prepared, counts: mapEntries(prepared.counts, Math.ceil) };
  const request = clusterRequest.parse({ preset: 'paper' });
  const { data } = inputOf(corpus, request);
  using workspace = new Workspace();
  const problem = complete(jointProblem(workspace, data, settingsOf(request, k)));
  const H = startRandomly(new Block(workspace, problem.items, k), createRandom(0), problem.S);

  const isGraph = entryCount(data.citations) > 0;
  const counts = writeSparse(join(folder, 'counts'), corpus.counts);
  const links = writeSparse(join(folder, 'links'), isGraph ? data.citations : data.incidence);
  const start = join(folder, 'start');
  writeFileSync(start, H.read().values);
  const args = [reference, counts, links, isGraph ? 'graph' : 'hypergraph', start, String(iterations)];
  const theirs = JSON.parse((await measurePeer('scikit-learn', 'reference.py', args)).stdout);

  const model = problem.createModel(H, pivoting);
  complete(
    descend(model, { tolerance: -Infinity, maxIterations: iterations, accelerated: false }, { stage: '' }),
  );
  const ours: Record<string, number> = { ...problem.details, explained: model.updateOthers() };
  const same = rowArgmax(H.read()).filter((cluster, row) => Math.max(0, cluster) === theirs.assigned[row]);
  return [
    ...['alpha', 'beta', 'explained'].map((name) => `${ours[name].toFixed(5)} / ${theirs[name].toFixed(5)}`),
    percent(same.length / H.rows),
  ];
}
