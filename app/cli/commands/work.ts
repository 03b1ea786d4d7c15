import { type Command, Option } from 'commander';
import { SkeinError } from '../../protocol/errors.ts';
import {
  type ConflictSide,
  KEEP,
  type SettleRequest,
  WORK_KINDS,
  type WorkConflict,
  type WorkMerge,
} from '../../protocol/work.ts';
import { formatCount } from '../../wording/format.ts';
import { formatTimestamp } from '../../wording/time-zone.ts';
import { describeMerge, describeStamp, groupUnplaced } from '../../wording/work.ts';
import { launch, withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { print } from '../output.ts';

const SHOWN = 20;

function describeConflict(
  { conflict, kind, document, mine, theirs }: WorkConflict,
  timeZone: string,
): string {
  const formatTime = (at: string): string => `${formatTimestamp(at, timeZone)} ${timeZone}`;
  const side = (whose: string, { value, ...stamp }: ConflictSide): string =>
    `  ${whose} (${describeStamp(stamp, formatTime)}): ${value?.replaceAll('\n', '\n    ') ?? '(taken away)'}`;
  const place = document ? ` on ${document.id}  ${document.title}` : '';
  return [`${conflict}  ${kind}${place}`, side('mine', mine), side('theirs', theirs)].join('\n');
}

function describeWorkMerge(merge: WorkMerge, timeZone: string): string {
  const { from, conflicts, unplaced } = merge;
  return [
    `Work exported by ${from.join(' and ')}.`,
    ...describeMerge(merge),
    ...groupUnplaced(unplaced).flatMap(({ heading, ids }) => [
      heading,
      ...ids.slice(0, SHOWN).map((id) => `  ${id}`),
      ...(ids.length > SHOWN
        ? [`  and ${formatCount(ids.length - SHOWN)} more; --json lists them all.`]
        : []),
    ]),
    ...(conflicts.length > 0
      ? [
          `${formatCount(conflicts.length, 'conflict')} to settle with “skein conflicts”:`,
          ...conflicts.slice(0, SHOWN).map((conflict) => describeConflict(conflict, timeZone)),
        ]
      : []),
  ].join('\n');
}

export async function importWork(path: string, inputs: string[], flags: Flags): Promise<void> {
  const result = await withProject(path, async (project) => ({
    ...(await launch(project, 'importWork', { inputs })),
    timeZone: (await project.call('project.overview', {})).timeZone,
  }));
  print(flags, result, (merge) => describeWorkMerge(merge, merge.timeZone));
}

export function addConflicts(program: Command): void {
  program
    .command('conflicts')
    .description('List or settle where another reviewer’s work disagrees with yours.')
    .argument('<project>')
    .argument('[conflicts...]', 'The conflicts to settle, as the list names them.')
    .addOption(new Option('--keep <whose>', 'Settle them. Both is for notes.').choices(KEEP))
    .addOption(new Option('--kind <kind>', 'Only conflicts of this kind.').choices(WORK_KINDS))
    .option('--all', 'Settle every one.')
    .action(async (path: string, ids: string[], flags: Flags & Partial<SettleRequest>) => {
      const { keep, kind } = flags;
      if (Number(ids.length > 0) + Number(Boolean(flags.all)) !== (keep ? 1 : 0))
        throw new SkeinError('usage', 'To settle, give --keep, and either name the conflicts or add --all.');
      const result = await withProject(path, async (project) => ({
        ...(keep &&
          (await project.call('edit.settle', { keep, kind, conflicts: flags.all ? undefined : ids }))),
        conflicts: (await project.call('work.conflicts', {})).filter(
          (listed) => listed.kind === (kind ?? listed.kind),
        ),
        timeZone: (await project.call('project.overview', {})).timeZone,
      }));
      print(flags, result, ({ settled, conflicts, timeZone }) =>
        settled === undefined
          ? conflicts.map((conflict) => describeConflict(conflict, timeZone)).join('\n') || 'No conflicts.'
          : `Settled ${formatCount(settled, 'conflict')}; ${formatCount(conflicts.length)} left.`,
      );
    });
}

export function addReviewer(program: Command): void {
  program
    .command('reviewer')
    .description('Show or set the name that goes on your work, in every project.')
    .option('--set <name>', 'Use this name from now on.')
    .option('--clear', 'Go back to your user name.')
    .action(async (flags: Flags & { set?: string }) => {
      if (flags.set !== undefined && flags.clear)
        throw new SkeinError('usage', 'Give --set NAME or --clear, not both.');
      const name = flags.clear ? '' : flags.set;
      const result = await withProject(undefined, (project) => launch(project, 'reviewer', { name }));
      print(flags, result, ({ reviewer }) => reviewer);
    });
}
