import type { Command } from 'commander';
import { describeOcr } from '../../wording/ocr.ts';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

export function addOcr(program: Command): void {
  program
    .command('ocr')
    .description('Read the English text of scanned pages and pictures. Run again, it carries on.')
    .argument('<project>')
    .action(async (path: string, flags: Flags) => {
      print(flags, await withProject(path, (project) => launch(project, 'ocr', {})), describeOcr);
    });
}
