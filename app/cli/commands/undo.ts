import type { Command } from 'commander';
import { SkeinError } from '../../protocol/errors.ts';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

const STEPS = [
  ['undo', 'Undone', 'Take back the last edit, whether the window or a command made it.'],
  ['redo', 'Redone', 'Make the last edit that was undone again.'],
] as const;

export function addUndoAndRedo(program: Command): void {
  for (const [direction, past, help] of STEPS) {
    program
      .command(direction)
      .description(help)
      .argument('<project>')
      .action(async (path: string, flags: Flags) => {
        const result = await withProject(path, async (project) => {
          const edit = await project.call(`history.${direction}`, {});
          if (!edit) throw new SkeinError('input', `There is nothing to ${direction}.`);
          return { at: edit.at, description: edit.description };
        });
        print(flags, result, ({ description }) => `${past}: ${description}`);
      });
  }
}
