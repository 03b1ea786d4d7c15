// The hand-over to a real PLANC. It throws if a round trip is wrong, and then times both programs to one objective.

import { ok } from 'node:assert/strict';
import { existsSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { entryCount } from '../../app/analysis/clustering/data.ts';
import { normalisedMutualInformation } from '../../app/analysis/metrics/agreement.ts';
import { createBrowser } from '../../app/cli/browser.ts';
import { readManifest } from '../../app/export/planc/factors.ts';
import { rowArgmax } from '../../app/numeric/dense.ts';
import { inputOf } from '../../app/project/clusters/input.ts';
import { readPlancFactors } from '../../app/project/planc/factors.ts';
import { loadCorpus } from '../../app/project/preparation/load.ts';
import { runJob } from '../../app/project/run-job.ts';
import { clusterRequest } from '../../app/protocol/clusters.ts';
import type { PlancMethod } from '../../app/protocol/planc.ts';
import type { Project } from '../../app/store/project.ts';
import { type BenchOptions, measure, printTable } from './harness.ts';
import { importSet } from './matrices.ts';
import { asWritten, explainedBy, fitInSkein, type Point } from './planc-objective.ts';

const METHODS: PlancMethod[] = ['nmf', 'joint'];
const PROGRAMS = ['sparse_distnmf', 'spsp_distjointnmf'];
const CHECK = { sets: 'patents-ep,enron-berkeley', ranks: '1,2,4,6', k: 4, iterations: 10 };
const TIMING = { sets: 'hep-th,r-lists', cores: 2, k: 20, iterations: { nmf: 50, joint: 30 } };
/** Of the least that any of the fits explains in the end. */
const TARGET = 0.99;
/** PLANC prints the objective of the iteration before its last. */
const LAST_GAIN = 0.03;
/** With more ranks than cores, MPICH's waiting ranks would keep the working ones from running. */
const YIELDING = {
  MPIR_CVAR_CH4_PROGRESS_THROTTLE: '1',
  MPIR_CVAR_CH4_PROGRESS_THROTTLE_NO_PROGRESS_COUNT: '4',
};

type Row = (string | number)[];

interface Trip {
  project: Project;
  method: PlancMethod;
  ranks: number;
  k: number;
  iterations: number;
}

/** Settings: --planc=DIR, with the programs in it or in its bin, --check=SETS, --ranks=1,2, --sets=SETS and --cores=2. */
export async function run(options: BenchOptions): Promise<void> {
  const { settings } = options;
  if (settings.planc === undefined) return console.log('Skipped: name an installed PLANC with --planc=DIR.');
  const folders = [resolve(settings.planc), resolve(settings.planc, 'bin')];
  for (const program of PROGRAMS)
    ok(
      folders.some((folder) => existsSync(join(folder, program))),
      `${settings.planc} has no ${program}.`,
    );
  const env = { PATH: [...folders, process.env.PATH].join(delimiter) };
  const projects = new Map<string, Project>();
  const open = async (name: string) =>
    projects.get(name) ?? projects.set(name, await importSet(options, name)).get(name)!;
  const listed = (text: string) => text.split(',').filter(Boolean);
  const handOver = (trip: Trip) =>
    roundTrip(trip, join(options.scratch, "PLANC's input: a folder"), {
      ...env,
      ...(trip.ranks > availableParallelism() && YIELDING),
    });

  const checks: Row[] = [];
  for (const name of listed(settings.check ?? CHECK.sets))
    for (const method of METHODS) {
      const trips: Outcome[] = [];
      for (const ranks of listed(settings.ranks ?? CHECK.ranks).map(Number))
        trips.push(await handOver({ ...CHECK, project: await open(name), method, ranks }));
      // JointNMF draws the same start on every grid, and NMF does not.
      if (method === 'joint')
        for (const { assigned, grid } of trips)
          ok(normalisedMutualInformation(assigned, trips[0].assigned) > 0.999, `${name} differs on ${grid}.`);
      checks.push([name, method, trips.map(({ grid }) => grid).join(', ')]);
    }
  printTable('Round trips that were right', ['Set', 'Method', 'Grids'], checks);

  const [times, results]: Row[][] = [[], []];
  const ranks = Number(settings.cores ?? TIMING.cores);
  for (const name of listed(settings.sets ?? TIMING.sets))
    for (const method of METHODS) {
      const trip = {
        project: await open(name),
        method,
        ranks,
        k: TIMING.k,
        iterations: TIMING.iterations[method],
      };
      const { time, result } = compare(await handOver(trip), ranks);
      times.push([name, method, ...time]);
      results.push([name, method, ...result]);
    }
  for (const project of projects.values()) project.close();
  printTable(
    `Seconds to ${100 * TARGET}% of the least that a fit explains, k = ${TIMING.k}, ${ranks} ranks or threads`,
    ['Set', 'Method', 'PLANC', 'Skein, HALS', 'Times faster', 'Skein, pivoting', 'Times faster'],
    times,
  );
  printTable(
    'Beside Skein’s own fit: the explained part of its objective, and the NMI of the clusters',
    ['Set', 'Method', 'PLANC', 'Skein from another start', 'Skein on the sample', 'Entries of S a document'],
    results,
  );
}

type Outcome = Awaited<ReturnType<typeof roundTrip>>;

/** Exports, runs the printed command for fewer iterations, and imports. */
async function roundTrip({ project, method, ranks, k, iterations }: Trip, out: string, env: object) {
  await using browser = createBrowser();
  rmSync(out, { recursive: true, force: true });
  const { planc } = await runJob(project, 'export', { what: 'planc', out, method, ranks, k }, { browser });
  const { stdout } = await measure(
    'sh',
    ['-c', planc!.command.replace(/ -t \d+ /, ` -t ${iterations} `)],
    env,
  );
  const h = planc!.h!;
  const stored = await runJob(project, 'importFactors', { h }, { browser });

  const corpus = loadCorpus(project);
  const { data } = inputOf(corpus, clusterRequest.parse({ preset: 'paper' }));
  const task = { step: async () => {}, warn: console.warn };
  const { H } = await readPlancFactors(task, corpus, data.text, { h });
  const problem = { data, k, weights: (await readManifest(h))!.weights };
  const written = asWritten(problem);
  const trace = readTrace(stdout, written.atZero);
  const grid = planc!.grid.join(' × ');
  ok(trace.length === iterations - 1, `PLANC did not finish ${method} on ${grid}:\n${stdout.slice(-2000)}`);
  // One entry or row out of place, and the two programs would not be scoring the same factors on the same matrices.
  const gain = explainedBy({ ...problem, S: written.S }, H) / trace.at(-1)!.explained - 1;
  ok(gain > -1e-3 && gain < LAST_GAIN, `Skein scores ${method} on ${grid} ${100 * gain}% above PLANC.`);
  const assigned = rowArgmax(H);
  const sizes = Map.groupBy(
    assigned.filter((cluster) => cluster >= 0),
    (cluster) => cluster,
  ).values();
  ok(
    [...sizes]
      .map(({ length }) => length)
      .sort((left, right) => right - left)
      .join() === stored.clusters.map(({ size }) => size).join(),
    'The stored run has other clusters than the factors.',
  );
  return { problem, S: written.S, H, assigned, grid, trace };
}

/** PLANC's own clock, which leaves out reading, writing and working out the objective. */
function readTrace(log: string, atZero: number): Point[] {
  const seconds = Array.from(log.matchAll(/completed it=\d+::taken::([\d.e+-]+)/g), ([, taken]) =>
    Number(taken),
  );
  return Array.from(log.matchAll(/objective::([\d.e+-]+)::squared/g), ([, objective], iteration) => ({
    seconds: seconds[iteration],
    explained: atZero - Number(objective),
  }));
}

function compare({ problem, S, H, assigned, trace }: Outcome, threads: number): { time: Row; result: Row } {
  const asked = process.env.SKEIN_THREADS;
  process.env.SKEIN_THREADS = String(threads);
  const other = fitInSkein(problem, 'hals', 1);
  const own = [fitInSkein(problem, 'hals', 0), fitInSkein(problem, 'pivoting', 0)];
  const sampled = S && entryCount(problem.data.citations) === 0 && fitInSkein({ ...problem, S }, 'hals', 0);
  process.env.SKEIN_THREADS = asked ?? '';

  // PLANC's trace is of the written S. Its end is put where the whole S scores its factors.
  const correction = explainedBy(problem, H) / explainedBy({ ...problem, S }, H);
  const traces = [
    trace.map(({ seconds, explained }) => ({ seconds, explained: explained * correction })),
    ...own.map((fit) => fit.trace),
  ];
  const target = TARGET * Math.min(...traces.map((points) => points.at(-1)!.explained));
  const [peer, ...skein] = traces.map(
    (points) => points.find(({ explained }) => explained >= target)!.seconds,
  );
  const best = explainedBy(problem, own[0].H);
  const beside = (fit: { H: typeof H; assigned: Int32Array }) =>
    `${((100 * explainedBy(problem, fit.H)) / best).toFixed(1)}% / ${normalisedMutualInformation(fit.assigned, own[0].assigned).toFixed(2)}`;
  return {
    time: [peer.toFixed(2), ...skein.flatMap((seconds) => [seconds.toFixed(2), (peer / seconds).toFixed(1)])],
    result: [
      beside({ H, assigned }),
      beside(other),
      sampled ? beside(sampled) : '',
      S ? (S.values.length / S.rows).toFixed(1) : '',
    ],
  };
}
