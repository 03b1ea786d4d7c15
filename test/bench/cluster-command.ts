import { join } from 'node:path';
import { type BenchOptions, measurePeer, measureSkein, median, printTable } from './harness.ts';

const CLUSTERS = '20';
const PROGRAMS = [
  'scikit-learn, from the CSV',
  '`cluster`',
  '`cluster --no-map`',
  '`import`, then `cluster`',
];

/** Whole commands, start-up included, beside scikit-learn from the same table. Settings: --set=hep-th, --rounds=3. */
export async function run({ data, scratch, settings }: BenchOptions): Promise<void> {
  const { set = 'hep-th', rounds = '3' } = settings;
  const table = join(data, set, 'documents.csv');
  const times: number[][] = [];
  for (let round = 0; round < Number(rounds); round++) {
    const project = join(scratch, `${round}.skein`);
    const cluster = async (...flags: string[]) =>
      (await measureSkein(['cluster', project, '--method', 'nmf', '--k', CLUSTERS, ...flags])).seconds;
    const peer = await measurePeer('scikit-learn', 'cluster.py', [table, CLUSTERS]);
    const imported = await measureSkein(['import', project, table]);
    const whole = await cluster();
    times.push([peer.seconds, whole, await cluster('--no-map'), imported.seconds + whole]);
  }
  printTable(
    `NMF of ${set} at k = ${CLUSTERS}: wall time, as medians of ${rounds} paired runs`,
    ['Program', 'Seconds', 'Times faster'],
    PROGRAMS.map((program, at) => [
      program,
      median(times.map((round) => round[at])).toFixed(2),
      median(times.map((round) => round[0] / round[at])).toFixed(2),
    ]),
  );
}
