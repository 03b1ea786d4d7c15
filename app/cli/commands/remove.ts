import type { Command } from 'commander';
import { SkeinError } from '../../protocol/errors.ts';
import { formatCount } from '../../wording/format.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags } from '../options.ts';
import { print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

export function addRemove(program: Command): void {
  const command = program
    .command('remove')
    .description('Take documents out of a project for good, with its runs and models.')
    .argument('<project>')
    .option('--yes', 'Really remove them. Without it, only says how many match.');
  addFlags(command, selectionFlags).action(async (path: string, flags: Flags) => {
    const result = await withProject(path, async (project) => {
      const filter = await readFilter(project, flags);
      const { length } = await project.call('documents.find', { filter });
      if (length > 0 && length === (await project.call('project.overview', {})).documents) {
        throw new SkeinError(
          'usage',
          'That would remove every document; choose some, or delete the project file.',
        );
      }
      if (!flags.yes)
        throw new SkeinError(
          'usage',
          `This removes ${formatCount(length, 'document')} for good; add --yes to go ahead.`,
        );
      return launch(project, 'remove', { filter });
    });
    print(flags, result, ({ removed }) => `Removed ${formatCount(removed, 'document')}.`);
  });
}
