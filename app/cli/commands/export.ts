import type { Command } from 'commander';
import { z } from 'zod';
import { type ExportKind, exportRequest, EXPORTS, type Hidden } from '../../protocol/exporting.ts';
import { describeLoadFile } from '../../wording/load-files.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, parseNumber, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { describeHandOver, flagsOfAnalysis } from '../planc.ts';
import { readFilter, selectionFlags } from '../selecting.ts';
import { predictNewer } from './predict.ts';
import { unit } from '../../protocol/families.ts';

const unitFlags = z.object({
  unit: unit.optional().meta({
    label: 'Unit',
    help: 'What is counted among patents. By default, families in the report, the map and the landscape, and publications in a table.',
  }),
});

/** For the analyst alone: it is the key to the pseudonyms. */
export function describeHidden(hidden: Hidden[] = []): string {
  if (hidden.length === 0) return '';
  const words = hidden.filter(({ kind }) => kind === 'word').map(({ text }) => text);
  const others = hidden.filter(({ kind }) => kind !== 'word').map(({ text, shownAs }) => [shownAs, text]);
  return [
    others.length > 0 && `${formatTable(['In the file', 'Stands for'], others)}\n\n`,
    words.length > 0 &&
      `Hidden, since they may be names: ${words.join(', ')}\nTo print one that names nobody, add --reveal WORD.\n\n`,
  ]
    .filter(Boolean)
    .join('');
}

export function addExport(program: Command): void {
  const formats = Object.entries<ExportKind>(EXPORTS).map(([what, { formats, target }]) => [
    what,
    target === 'folder' ? 'a new folder' : formats.join(', '),
  ]);
  const command = program
    .command('export')
    .description('Write a report, a table, the map, the graph or mail to a file.')
    .argument('<project>')
    .addHelpText('after', `\n${formatTable(['--what', 'Extensions of --out'], formats)}`);
  addFlags(addFlags(addFlags(command, exportRequest), unitFlags), selectionFlags)
    .option('--model <number>', 'Take the predictions from this saved model and not the latest.', parseNumber)
    .action(async (path: string, flags: Flags & { model?: number }) => {
      const request = readRequest(exportRequest, flags);
      let analysis: string[] = [];
      const result = await withProject(path, async (project) => {
        const filter = await readFilter(project, flags, flags.model);
        if (request.what === 'predictions' && flags.model === undefined && flags.prediction === undefined)
          await predictNewer(project);
        if (request.what === 'planc') analysis = await flagsOfAnalysis(project);
        return launch(project, 'export', {
          ...request,
          filter: { ...filter, ...readRequest(unitFlags, flags) },
        });
      });
      print(flags, result, ({ out, hidden, loadFile, planc }) =>
        planc
          ? describeHandOver(out, planc, [path, ...analysis])
          : `${describeHidden(hidden)}Wrote ${out}${loadFile ? `: ${describeLoadFile(loadFile)}` : ''}`,
      );
    });
}
