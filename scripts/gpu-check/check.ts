/** The entry of the unpacked check. */
import { spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import path from 'node:path';
import { Command, InvalidArgumentError } from 'commander';
import { messageOf } from '../../app/protocol/errors.ts';
import { say } from '../commands.ts';
import { inBundle } from './bundle-path.ts';
import { DBLP_WIDTH, dblpWorkload } from './dblp.ts';
import { measureBackends } from './measure.ts';
import { timePyTorch } from './pytorch.ts';
import { describeReport, type Report, type Row } from './report.ts';

interface Options {
  out: string;
  scale: number;
  epochs: number;
  software?: boolean;
}

const STATUSES = { passed: 0, 'passed in software': 0, failed: 1, error: 2, 'no GPU': 3 };

function between(least: number, most: number): (text: string) => number {
  return (text) => {
    if (Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`It must be from ${least} to ${most}.`);
  };
}

function nvidiaCards(): string[] {
  const query = ['--query-gpu=name,driver_version,memory.total', '--format=csv,noheader'];
  const { status, stdout } = spawnSync('nvidia-smi', query, { encoding: 'utf8' });
  return status === 0 ? stdout.trim().split('\n') : [];
}

function verdictOf(
  { gpus, processors }: Pick<Report, 'gpus' | 'processors'>,
  inSoftware: boolean,
): Report['verdict'] {
  const differs = ({ agreements }: Row): boolean => agreements !== undefined && !agreements.timed?.agrees;
  if ([...gpus, ...processors].some(differs)) return 'failed';
  const compared = gpus.filter(({ agreements }) => agreements).length;
  if (compared === 0) return 'no GPU';
  return inSoftware && compared === 1 ? 'passed in software' : 'passed';
}

async function check({ out, scale, epochs, software = false }: Options): Promise<void> {
  mkdirSync(out, { recursive: true });
  const workload = dblpWorkload(scale, Math.round(epochs));
  const backends = await measureBackends(workload, software);
  say('PyTorch…');
  const report: Report = {
    verdict: verdictOf(backends, software),
    commit: (JSON.parse(readFileSync(inBundle('package.json'), 'utf8')) as Pick<Report, 'commit'>).commit,
    processor: cpus().at(0)?.model ?? process.arch,
    threads: availableParallelism(),
    cards: nvidiaCards(),
    shape: {
      sequences: workload.lengths.length,
      steps: workload.lengths.reduce((sum, length) => sum + length),
      links: workload.sources.length,
      width: DBLP_WIDTH,
    },
    ...backends,
    pytorch: [timePyTorch(workload, 'cpu'), timePyTorch(workload, 'gpu')],
  };
  const text = `${describeReport(report)}\n`;
  process.stdout.write(text);
  writeFileSync(path.join(out, 'gpu-check.txt'), text);
  writeFileSync(path.join(out, 'gpu-check.json'), `${JSON.stringify(report, null, 2)}\n`);
  process.exitCode = STATUSES[report.verdict];
}

try {
  await new Command('run')
    .description("Compare Skein's training on CUDA and WebGPU with the processor's, and time an epoch.")
    .option('--out <folder>', 'where gpu-check.txt and gpu-check.json go', '.')
    .option('--scale <share>', "the size that is timed, as a share of DBLP's", between(0.001, 2), 1)
    .option('--epochs <count>', 'how many epochs are timed', between(1, 10), 3)
    .option('--software', 'run WebGPU on SwiftShader, to try the check without a GPU')
    .exitOverride(({ exitCode }) => process.exit(exitCode && STATUSES.error))
    .action(check)
    .parseAsync();
} catch (error) {
  say(`The check could not finish: ${messageOf(error)}`);
  process.exitCode = STATUSES.error;
}
