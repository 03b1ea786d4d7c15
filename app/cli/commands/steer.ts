import type { Command } from 'commander';
import type { SteerRequest } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { type Flags, parseNumber, addFlags } from '../options.ts';
import { print } from '../output.ts';
import { describeClusters } from './cluster.ts';

interface SteerFlags extends Flags {
  run?: number;
  split?: number;
  merge?: number[];
  removeWord?: string;
  seedWords?: string[];
  seedDocuments?: string[];
  refine?: boolean;
}

function changeOf({
  split,
  merge,
  removeWord,
  seedWords,
  seedDocuments,
  refine,
}: SteerFlags): SteerRequest['change'] {
  const changes: SteerRequest['change'][] = [];
  if (split !== undefined) changes.push({ action: 'split', cluster: split });
  if (merge) changes.push({ action: 'merge', clusters: merge });
  if (removeWord !== undefined) changes.push({ action: 'remove-word', word: removeWord });
  if (seedWords ?? seedDocuments)
    changes.push({ action: 'seed', words: seedWords ?? [], documents: seedDocuments ?? [] });
  if (refine) changes.push({ action: 'refine' });
  if (changes.length === 1) return changes[0];
  throw new SkeinError(
    'usage',
    'Give one of --split, --merge, --remove-word, --seed-words or --seed-documents, and --refine.',
  );
}

function parseClusters(text: string, earlier: number[] = []): number[] {
  return [...earlier, ...text.split(',').filter(Boolean).map(parseNumber)];
}

export function addSteer(program: Command): void {
  const command = program
    .command('steer')
    .description('Change the clusters of a run, which gives a new run.')
    .argument('<project>');
  addFlags(command, analysisFlags)
    .option('--split <cluster>', 'Split a cluster in two.', parseNumber)
    .option('--merge <clusters...>', 'Merge two or more clusters.', parseClusters)
    .option('--remove-word <word>', 'Leave a word out, now and in later runs.')
    .option('--seed-words <words...>', 'Add a cluster about these words.')
    .option('--seed-documents <ids...>', 'Add a cluster of documents like these.')
    .option('--refine', 'Run again from the present result, with any newer documents.')
    .option('--run <number>', 'The run to start from. By default the current one.', parseNumber)
    .action(async (path: string, flags: SteerFlags) => {
      const request = { run: flags.run, change: changeOf(flags) };
      print(
        flags,
        await withAnalysis(path, flags, (project) => launch(project, 'steer', request)),
        describeClusters,
      );
    });
}
