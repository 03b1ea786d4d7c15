import type { Command } from 'commander';
import { SkeinError } from '../../protocol/errors.ts';
import { formatCount } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags } from '../options.ts';
import { print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

export function addNote(program: Command): void {
  const command = program
    .command('note')
    .description('Write a private note on documents.')
    .argument('<project>')
    .option('--set <text>', 'Make this their note.')
    .option('--append <text>', 'Add this under the note that each has.')
    .option('--clear', 'Take their notes away.')
    .option('--yes', 'Go ahead, though notes are replaced or taken away.');
  addFlags(command, selectionFlags).action(
    async (path: string, flags: Flags & { set?: string; append?: string }) => {
      const { set, append, clear, yes } = flags;
      if ([set, append, clear].filter(Boolean).length !== 1)
        throw new SkeinError('usage', 'Give one of --set TEXT, --append TEXT and --clear.');
      const result = await withProject(path, async (project) => {
        const filter = await readFilter(project, flags);
        const request = { filter, note: set ?? append ?? '', append: append !== undefined };
        const { replaced } = await project.call('notes.preview', request);
        if (replaced > 0 && !yes)
          throw new SkeinError(
            'usage',
            `This ${clear ? 'takes away' : 'replaces'} ${formatCount(replaced, 'note')}; add --yes to go ahead.`,
          );
        return project.call('edit.note', request);
      });
      print(flags, result, ({ changed }) => `Changed the note on ${formatCount(changed, 'document')}.`);
    },
  );
}
