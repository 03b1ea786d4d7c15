import type { Command } from 'commander';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

export function addTimeZone(program: Command): void {
  program
    .command('time-zone')
    .description('Show or choose the zone in which times are shown and days are counted.')
    .argument('<project>')
    .argument('[zone]', 'An IANA name, such as America/Chicago, or its city alone.')
    .action(async (path: string, zone: string | undefined, flags: Flags) => {
      const { timeZone } = await withProject(path, async (project) => {
        if (zone !== undefined) await project.call('edit.timeZone', { zone });
        return project.call('project.overview', {});
      });
      print(flags, { timeZone }, () => `Times are shown in ${timeZone}.`);
    });
}
