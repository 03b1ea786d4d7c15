import path from 'node:path';
import type { Command } from 'commander';
import { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { endingOf, hasDisplay, spawnApp } from '../electron.ts';

export function addOpen(program: Command): void {
  program
    .command('open')
    .description('Open the desktop app, and wait until it is closed.')
    .argument('[project]', 'The project to show.')
    .option('--sample', 'Show the built-in sample.')
    .action(async (project: string | undefined, { sample }: { sample?: boolean }) => {
      // A file that is no project is better refused here than in a window.
      if (project !== undefined) new ProjectService(project).close();
      if (!hasDisplay()) {
        throw new SkeinError(
          'unavailable',
          'There is no display for the app; `skein analyze` writes a report without one.',
        );
      }
      const args = project === undefined ? (sample ? ['--sample'] : []) : [path.resolve(project)];
      const { succeeded, reason } = await endingOf(spawnApp(args, { stdio: ['ignore', 'inherit', 'pipe'] }));
      if (!succeeded) throw new SkeinError('crashed', reason);
    });
}
