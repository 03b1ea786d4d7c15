import type { Command } from 'commander';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

export function addRepeat(program: Command): void {
  program
    .command('repeat')
    .description(
      'Make a run again from its record, and say whether the result is the same. Exits with 1 if not.',
    )
    .argument('<record>', 'An HTML report, or a record from “export --what record”.')
    .option(
      '--project <file>',
      'Use this project’s documents as they were for the run, and not the input files. It is not changed.',
    )
    .action(async (record: string, flags: Flags & { project?: string }) => {
      const useProject = flags.project !== undefined;
      const result = await withProject(flags.project, (project) =>
        launch(project, 'repeat', { record, useProject }),
      );
      print(flags, result, ({ same, differences }) =>
        [...differences, `The result is ${same ? '' : 'not '}the same.`].join('\n'),
      );
      if (!result.same) process.exitCode = 1;
    });
}
