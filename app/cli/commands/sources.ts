import type { Command } from 'commander';
import { SkeinError } from '../../protocol/errors.ts';
import { describeLosses } from '../../wording/importing.ts';
import { rereadRequest } from '../../protocol/sources.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { addTableFlag } from '../table-flags.ts';
import { describeImport } from './import.ts';

const SOURCE = 'A file or folder that the ledger lists.';

export function addReread(program: Command): void {
  const command = program
    .command('reread')
    .description('Read a source again as it now is, or with other columns, and keep the work on it.')
    .argument('<project>')
    .argument('<source>', SOURCE);
  addTableFlag(addFlags(command, rereadRequest)).action(
    async (path: string, source: string, flags: Flags) => {
      const request = readRequest(rereadRequest, { ...flags, source });
      print(flags, await withProject(path, (project) => launch(project, 'reread', request)), describeImport);
    },
  );
}

export function addTakeOut(program: Command): void {
  program
    .command('take-out')
    .description('Take a source out of a project. It can be imported again.')
    .argument('<project>')
    .argument('<source>', SOURCE)
    .option('--yes', 'Really take it out. Without it, only says what would go.')
    .action(async (path: string, source: string, flags: Flags) => {
      const losses = await withProject(path, async (project) => {
        if (flags.yes) return launch(project, 'takeOut', { source });
        const going = describeLosses(await project.call('sources.losses', { source }));
        throw new SkeinError(
          'usage',
          `This takes out the source, and with it ${going}; add --yes to go ahead.`,
        );
      });
      print(flags, losses, () => `Took out ${source}, and with it ${describeLosses(losses)}.`);
    });
}
