import type { Command } from 'commander';
import type { Installation } from '../../protocol/installation.ts';
import type { BackendStatus } from '../../protocol/prediction.ts';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

function describeBackend({ title, available, automatic, device, reason, remedy }: BackendStatus): string {
  const state = available ? `available${automatic ? ', and used by default' : ''}` : 'not available';
  return [`  ${title}: ${state}${device ? ` (${device})` : ''}`, reason, remedy]
    .filter(Boolean)
    .join('\n    ');
}

function describe(found: Installation & { backends: BackendStatus[] }): string {
  return [
    `Skein ${found.version} on ${found.platform}, with ${(found.memoryBytes / 2 ** 30).toFixed(0)} GiB of memory`,
    `Node ${found.node}, SQLite ${found.sqlite}`,
    `Clustering: ${found.kernels}`,
    'Training:',
    ...found.backends.map(describeBackend),
  ].join('\n');
}

export function addDoctor(program: Command): void {
  program
    .command('doctor')
    .description('Show what Skein runs on here, and how to get what is missing.')
    .action(async (flags: Flags) => {
      const found = await withProject(undefined, async (project) => ({
        ...(await launch(project, 'installation', {})),
        backends: await launch(project, 'backends', {}),
      }));
      print(flags, found, describe);
    });
}
