import { join } from 'node:path';
import { clusterFlat, solverFor } from '../../app/analysis/clustering/flat.ts';
import { descend } from '../../app/analysis/clustering/descent.ts';
import { JointNmf } from '../../app/analysis/clustering/joint-nmf.ts';
import { startRandomly } from '../../app/analysis/clustering/starts.ts';
import { complete } from '../../app/analysis/steps.ts';
import { describeBackend } from '../../app/numeric/backend.ts';
import { Block } from '../../app/numeric/block.ts';
import { sparsePair } from '../../app/numeric/operator.ts';
import { createRandom } from '../../app/numeric/random.ts';
import { selectRows, type SparseMatrix } from '../../app/numeric/sparse.ts';
import { Workspace } from '../../app/numeric/workspace.ts';
import { inputOf, settingsOf } from '../../app/project/clusters/input.ts';
import { loadCorpus } from '../../app/project/preparation/load.ts';
import { clusterRequest } from '../../app/protocol/clusters.ts';
import type { Data } from '../../app/analysis/clustering/data.ts';
import { type BenchOptions, mean, measurePeer, median, printTable } from './harness.ts';
import { importSet, writeSparse } from './matrices.ts';

const SETS = ['hep-th', 'enron-inboxes'];
const THREADS = [1, 2];
const RANKS = [20, 64];
const FIT_RANK = 20;
const TIMED_ITERATIONS = { skein: 20, peer: 5 };
const WARM_UP = 5;
const FIT_SEEDS = [0, 1, 2];
/** Multiples of a set's documents. */
const SIZES = [0.5, 1, 2, 4, 8];

type Clock = 'wall' | 'cpu';
type Row = (string | number)[];

interface Trial {
  name: string;
  data: Data;
  /** The same text, for the peer. */
  file: string;
  clock: Clock;
  rounds: number;
}

/** Settings: --sets=hep-th, --rounds=3, and --clock=cpu for a busy machine, which compares one thread only. */
export async function run(options: BenchOptions): Promise<void> {
  const { settings, scratch } = options;
  const clock = settings.clock === 'cpu' ? 'cpu' : 'wall';
  const threadCounts = clock === 'cpu' ? [1] : THREADS;
  const [iterations, fits, sizes]: Row[][] = [[], [], []];
  const asked = process.env.SKEIN_THREADS;
  console.log(describeBackend());
  for (const name of settings.sets?.split(',') ?? SETS) {
    const project = await importSet(options, name);
    const { data } = inputOf(loadCorpus(project), clusterRequest.parse({}));
    project.close();
    const file = writeSparse(join(scratch, name), data.text);
    const trial: Trial = { name, data, file, clock, rounds: Number(settings.rounds ?? 3) };
    for (const k of RANKS) iterations.push(...(await compareIterations(trial, k, threadCounts)));
    for (const threads of threadCounts) fits.push(await compareFits(trial, threads));
    sizes.push(...SIZES.map((size) => measureSize(trial, size)));
  }
  process.env.SKEIN_THREADS = asked ?? '';
  printTable(
    `One iteration of NMF in float32, ${clock} time, medians of paired runs`,
    ['Set', 'k', 'Threads', 'Skein, ms', 'scikit-learn, ms', 'Times faster', 'Gain over one thread'],
    iterations,
  );
  printTable(
    `A whole fit with each program's defaults, k = ${FIT_RANK}, ${clock} time; Skein's are means of ${FIT_SEEDS.length} seeds`,
    ['Set', 'Threads', 'Skein', 'scikit-learn', 'Times faster', 'Explained part, beside scikit-learn'],
    fits,
  );
  printTable(
    `Documents left out or repeated, k = ${FIT_RANK}, one thread`,
    [
      'Set',
      'Documents',
      'Non-zeros',
      'ms an iteration',
      'ns a non-zero',
      'Workspace, MB',
      'Bytes a non-zero',
    ],
    sizes,
  );
}

function nmfSettings(k: number, seed = 0) {
  return settingsOf(clusterRequest.parse({ method: 'nmf', seed }), k);
}

function secondsOf(clock: Clock, work: () => void): number {
  const [started, cpu] = [performance.now(), process.cpuUsage()];
  work();
  const { user, system } = process.cpuUsage(cpu);
  return clock === 'wall' ? (performance.now() - started) / 1e3 : (user + system) / 1e6;
}

async function runPeer(threads: number, ...args: (string | number)[]): Promise<Record<string, number>> {
  const env = { OMP_NUM_THREADS: String(threads), OPENBLAS_NUM_THREADS: String(threads) };
  const { stdout } = await measurePeer('scikit-learn', 'factorisation.py', args.map(String), env);
  return JSON.parse(stdout) as Record<string, number>;
}

/** As the product iterates: HALS for each factor, extrapolation and the objective. */
function timeIteration(text: SparseMatrix, k: number, threads: number, clock: Clock) {
  process.env.SKEIN_THREADS = String(threads);
  using workspace = new Workspace();
  const X = sparsePair(workspace, text, k);
  const model = new JointNmf(
    { X },
    startRandomly(new Block(workspace, text.rows, k), createRandom(0)),
    solverFor(nmfSettings(k), false),
  );
  const iterate = (maxIterations: number) =>
    complete(descend(model, { tolerance: -Infinity, maxIterations, accelerated: true }, { stage: '' }));
  iterate(WARM_UP);
  const seconds = secondsOf(clock, () => iterate(TIMED_ITERATIONS.skein)) / TIMED_ITERATIONS.skein;
  return { seconds, bytes: workspace.peakBytes };
}

async function compareIterations(
  { name, data, file, clock, rounds }: Trial,
  k: number,
  threadCounts: number[],
) {
  const times = threadCounts.map(() => ({ own: [] as number[], peer: [] as number[] }));
  for (let round = 0; round < rounds; round++) {
    for (const [at, threads] of threadCounts.entries()) {
      times[at].own.push(timeIteration(data.text, k, threads, clock).seconds);
      times[at].peer.push((await runPeer(threads, file, k, TIMED_ITERATIONS.peer))[clock]);
    }
  }
  const ratio = (slow: number[], fast: number[]) =>
    median(slow.map((seconds, round) => seconds / fast[round])).toFixed(2);
  return times.map(({ own, peer }, at): Row => {
    const milliseconds = [own, peer].map((seconds) => (1e3 * median(seconds)).toFixed(1));
    return [
      name,
      k,
      threadCounts[at],
      ...milliseconds,
      ratio(peer, own),
      at > 0 ? ratio(times[0].own, own) : '',
    ];
  });
}

/** Skein's time is all of `cluster --method nmf` after TF-IDF, with its threads' start and its choice of a start. */
async function compareFits({ name, data, file, clock }: Trial, threads: number): Promise<Row> {
  process.env.SKEIN_THREADS = String(threads);
  const details: Record<string, number>[] = [];
  const fit = (seed: number) => {
    details.push(complete(clusterFlat(data, nmfSettings(FIT_RANK, seed))).details);
  };
  const seconds = mean(FIT_SEEDS.map((seed) => secondsOf(clock, () => fit(seed))));
  const peer = await runPeer(threads, file, FIT_RANK);
  const shares = details.map(({ explained }) => `${((100 * explained) / peer.explained).toFixed(2)}%`);
  return [
    name,
    threads,
    `${seconds.toFixed(2)} s`,
    `${peer[clock].toFixed(2)} s, ${peer.iterations} iterations`,
    (peer[clock] / seconds).toFixed(1),
    shares.join(', '),
  ];
}

function measureSize({ name, data, clock }: Trial, size: number): Row {
  const { rows } = data.text;
  const chosen = Int32Array.from(
    { length: rows * size },
    (_, row) => Math.floor(row / Math.min(1, size)) % rows,
  );
  const text = selectRows(data.text, chosen);
  const { seconds, bytes } = timeIteration(text, FIT_RANK, 1, clock);
  const entries = text.values.length;
  const figures = [1e3 * seconds, (1e9 * seconds) / entries, bytes / 1e6, bytes / entries];
  return [name, text.rows, entries, ...figures.map((figure) => figure.toFixed(1))];
}
