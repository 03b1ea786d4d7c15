import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { unit as unitSchema } from '../../protocol/families.ts';
import type { CountedOwner, OwnerRanking } from '../../protocol/owners.ts';
import { formatCount } from '../../wording/format.ts';
import { describeAppliedList } from '../../wording/owners.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, parseNumber, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';
import { edit } from './people.ts';

interface OwnersFlags extends Flags {
  limit?: number;
  group?: string[];
  under?: string;
  ungroup?: string[];
  use?: string;
}

const listingFlags = selectionFlags.extend({
  unit: unitSchema
    .default('family')
    .meta({ label: 'Unit', help: 'Count each patent family once, or every publication.' }),
});

async function findOwners(project: ProjectService, names: string[]): Promise<number[]> {
  return Promise.all(names.map(async (name) => (await project.call('owners.named', { name })).id));
}

function rowsOf({ id, name, patents, subsidiaries }: CountedOwner, depth = 0): (string | number)[][] {
  return [
    [id, patents, `${'- '.repeat(depth)}${name}`],
    ...subsidiaries.flatMap((one) => rowsOf(one, depth + 1)),
  ];
}

function describeOwners({ total, unit, owners }: OwnerRanking): string {
  if (total === 0) return 'No document names an applicant.';
  const table = formatTable(
    ['Number', 'Patents', 'Owner'],
    owners.flatMap((owner) => rowsOf(owner)),
  );
  return `${table}\n\n${owners.length} of ${formatCount(total, 'owner')}, counted by ${unit}.`;
}

async function runOwners(path: string, flags: OwnersFlags): Promise<void> {
  const { limit, group, under, ungroup, use } = flags;
  if ([limit, group, ungroup, use].filter((flag) => flag !== undefined).length > 1)
    throw new SkeinError('usage', 'Give only one of --limit, --group, --ungroup and --use.');
  if ((group === undefined) !== (under === undefined))
    throw new SkeinError('usage', '--group and --under go together.');
  if ((group ?? ungroup ?? use) && Object.keys(selectionFlags.shape).some((name) => name in flags))
    throw new SkeinError(
      'usage',
      'Groups hold for the whole project, so leave out the flags that choose documents.',
    );
  if (group && under)
    await edit(path, flags, async (project) =>
      project.call('edit.groupOwners', {
        owners: await findOwners(project, group),
        parent: /^\d+$/.test(under) ? (await findOwners(project, [under]))[0] : under,
      }),
    );
  else if (ungroup)
    await edit(path, flags, async (project) =>
      project.call('edit.ungroupOwners', { owners: await findOwners(project, ungroup) }),
    );
  else if (use)
    print(
      flags,
      await withProject(path, (project) => launch(project, 'applyOwnerList', { textFile: use })),
      describeAppliedList,
    );
  else {
    const result = await withProject(path, async (project) =>
      project.call('owners.list', {
        filter: { ...(await readFilter(project, flags)), unit: readRequest(listingFlags, flags).unit },
        limit,
      }),
    );
    print(flags, result, describeOwners);
  }
}

export function addOwners(program: Command): void {
  const command = program
    .command('owners')
    .description(
      'List who owns the patents, group subsidiaries under a parent, or use a saved list of owners.',
    )
    .argument('<project>')
    .option('--limit <number>', 'List this many; by default 50.', parseNumber)
    .option('--group <applicants...>', 'Make these subsidiaries, by name or number.')
    .option('--under <parent>', 'Their parent: an applicant, or a new name.')
    .option('--ungroup <applicants...>', 'Take these out of their groups.')
    .option('--use <file>', 'Merge, name and group as this table says; export --what owners writes one.');
  addFlags(command, listingFlags).action(runOwners);
}
