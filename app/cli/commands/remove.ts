import type { Command } from 'commander';
import { WHOLE_PROJECT } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { formatCount } from '../../wording/format.ts';
import { launch, withProject } from '../open-project.ts';
import { describeLeftAside } from '../left-aside.ts';
import { addFlags, type Flags } from '../options.ts';
import { print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

export function addRemove(program: Command): void {
  const command = program
    .command('remove')
    .description('Take documents out of a project for good, with the runs and models that hold them.')
    .argument('<project>')
    .option('--yes', 'Really remove them. Without it, only says how many match.');
  addFlags(command, selectionFlags).action(async (path: string, flags: Flags) => {
    let losses = '';
    const result = await withProject(path, async (project) => {
      const filter = await readFilter(project, flags);
      const {
        documents: length,
        findings,
        runs,
        models,
      } = await project.call('documents.losses', { filter });
      const setAside = await project.call('setAside.count', { filter });
      if (length === 0 && setAside > 0)
        throw new SkeinError('input', `No document was removed. ${describeLeftAside(setAside)}`);
      if (
        length > 0 &&
        length === (await project.call('documents.find', { filter: { analysis: WHOLE_PROJECT } })).length
      ) {
        throw new SkeinError(
          'usage',
          'That would remove every document; choose some, or delete the project file.',
        );
      }
      if (runs + models > 0)
        losses = `, with ${formatCount(runs, 'run')} and ${formatCount(models, 'model')}`;
      if (findings > 0) losses += `, ${losses ? 'and' : 'with'} ${formatCount(findings, 'finding')}`;
      if (!flags.yes)
        throw new SkeinError(
          'usage',
          `This removes ${formatCount(length, 'document')} for good${losses}; add --yes to go ahead. ${describeLeftAside(setAside)}`.trimEnd(),
        );
      return { ...(await launch(project, 'remove', { filter })), ...(setAside > 0 && { setAside }) };
    });
    print(flags, result, ({ removed, setAside }) =>
      `Removed ${formatCount(removed, 'document')}${losses}. ${describeLeftAside(setAside)}`.trimEnd(),
    );
  });
}
