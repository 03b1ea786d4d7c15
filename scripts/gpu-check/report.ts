import { formatTable } from '../../app/cli/output.ts';
import type { Agreement } from '../../app/protocol/prediction.ts';
import { describeAgreement } from '../../app/wording/agreement.ts';
import type { Calls } from './dawn-process.ts';

export interface Row {
  name: string;
  device?: string;
  /** Why it did not run. */
  problem?: string;
  /** With WebAssembly: on the app's own small test, and at the shape that is timed. */
  agreements?: { small: Agreement; timed?: Agreement };
  /** Of each epoch after the warm-up. */
  seconds?: number[];
  calls?: Calls;
}

export interface Report {
  verdict: 'passed' | 'passed in software' | 'failed' | 'no GPU';
  commit: string;
  processor: string;
  threads: number;
  /** The name, driver and memory of NVIDIA's cards. */
  cards: string[];
  shape: { sequences: number; steps: number; links: number; width: number };
  gpus: Row[];
  processors: Row[];
  pytorch: Row[];
}

const VERDICTS = {
  passed: 'PASSED: every GPU backend that opened agrees with the processor.',
  'passed in software': 'PASSED IN SOFTWARE: the check works, but no GPU was tested.',
  failed: 'FAILED: a backend does not agree with WebAssembly.',
  'no GPU': 'NO GPU: neither CUDA nor WebGPU opened, so no GPU was tested.',
};

function median(values: number[]): number {
  const sorted = values.toSorted((left, right) => left - right);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

function describeRow({ name, device, problem, agreements, calls }: Row): string {
  return [
    `${name}: ${device ?? 'not run'}`,
    problem,
    agreements && `Small: ${describeAgreement(agreements.small)}`,
    agreements?.timed && `Timed shape: ${describeAgreement(agreements.timed)}`,
    calls &&
      `In an epoch: dispatches ${calls.dispatches}, submissions ${calls.submissions}, read-backs ${calls.readBacks}.`,
  ]
    .filter(Boolean)
    .join('\n  ');
}

function timesOf(rows: Row[]): { name: string; time: number }[] {
  return rows.flatMap(({ name, seconds }) => (seconds ? { name, time: median(seconds) } : []));
}

/** Speed is given against every processor, since WebAssembly on its one thread would flatter a GPU. */
function describeTimes({ gpus, processors, pytorch }: Report): string {
  const baselines = timesOf([...processors, pytorch[0]]);
  return formatTable(
    ['Program', 'Seconds an epoch', ...baselines.map(({ name }) => `Speed / ${name}`)],
    timesOf([...gpus, ...processors, ...pytorch]).map(({ name, time }) => [
      name,
      time.toPrecision(3),
      ...baselines.map((baseline) => (baseline.time / time).toPrecision(3)),
    ]),
  );
}

export function describeReport(report: Report): string {
  const { verdict, commit, processor, threads, cards, shape, gpus, processors, pytorch } = report;
  return [
    [`Skein's GPU check, made from ${commit}`, `${processor}, ${threads} threads`, ...cards].join('\n'),
    [...gpus, ...processors, ...pytorch].map(describeRow).join('\n'),
    `LinkedRNN of width ${shape.width} on ${shape.sequences} sequences, ${shape.steps} steps and ${shape.links} links:`,
    describeTimes(report),
    VERDICTS[verdict],
  ].join('\n\n');
}
