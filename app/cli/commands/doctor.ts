import type { Command } from 'commander';
import type { Installation } from '../../protocol/installation.ts';
import type { BackendStatus } from '../../protocol/prediction.ts';
import { describeAgreement, summariseAgreements } from '../../wording/agreement.ts';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

function describeBackend(status: BackendStatus): string {
  const { title, available, automatic, device, reason, remedy, agreement } = status;
  const state = available ? `available${automatic ? ', and used by default' : ''}` : 'not available';
  return [
    `  ${title}: ${state}${device ? ` (${device})` : ''}`,
    agreement && describeAgreement(agreement),
    reason,
    remedy,
  ]
    .filter(Boolean)
    .join('\n    ');
}

function describe(found: Installation & { backends: BackendStatus[] }, gpu: boolean): string {
  return [
    `Skein ${found.version} on ${found.platform}, with ${(found.memoryBytes / 2 ** 30).toFixed(0)} GiB of memory`,
    `Node ${found.node}, SQLite ${found.sqlite}`,
    `Clustering: ${found.kernels}`,
    'Training:',
    ...found.backends.map(describeBackend),
    ...(gpu ? ['', summariseAgreements(found.backends)] : []),
  ].join('\n');
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Show what Skein runs on here, and how to get what is missing.')
    .option(
      '--gpu',
      'Compare a small training on CUDA and WebGPU with the processor, and fail if one differs.',
    )
    .action(async (flags: Flags) => {
      const gpu = flags.gpu === true;
      const found = await withProject(undefined, async (project) => ({
        ...(await launch(project, 'installation', {})),
        backends: await launch(project, 'backends', { gpu }),
      }));
      print(flags, found, () => describe(found, gpu));
      if (gpu && found.backends.some(({ agreement }) => agreement?.agrees === false)) process.exitCode = 1;
    });
}
