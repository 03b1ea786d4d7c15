import { type Command, Option } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { MergeKind, MergeOffers, MergeSide } from '../../protocol/merges.ts';
import { formatCount } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import { type Flags, parseNumber } from '../options.ts';
import { print } from '../output.ts';

interface MergesFlags extends Flags {
  limit?: number;
  only?: MergeKind;
  accept?: string[];
  refuse?: string[];
  acceptStrong?: boolean;
}

/** By the number that an offer shows, an address, or the name of someone who has no address. */
async function findParties(
  project: ProjectService,
  typed: string,
): Promise<{ person: number; parties: number[] }> {
  const written = typed.trim().replace(/^.*<(.+)>$/, '$1');
  if (/^\d{1,15}$/.test(written)) {
    const [found] = await project.call('people.identify', { ids: [Number(written)] });
    if (found) return { person: found.id, parties: [Number(written)] };
  }
  const found = await project.call('merges.parties', { written });
  const people = [...new Set(found.map(({ person }) => person))];
  if (people.length === 1) return { person: people[0], parties: found.map(({ party }) => party) };
  throw new SkeinError(
    'input',
    people.length === 0
      ? `Nobody in the project has the address, name or number “${typed}”.`
      : `Several people use “${typed}”; give a number in its place, such as ${people.slice(0, 3).join(', ')}.`,
  );
}

async function findPeople(project: ProjectService, typed: string[]): Promise<number[]> {
  return Promise.all(typed.map(async (one) => (await findParties(project, one)).person));
}

export async function edit(
  path: string,
  flags: Flags,
  change: (project: ProjectService) => Promise<unknown>,
): Promise<void> {
  const result = await withProject(path, async (project) => {
    await change(project);
    return { description: (await project.call('history.get', {})).done.at(-1)?.description ?? '' };
  });
  print(flags, result, ({ description }) => `Saved: ${description}`);
}

function describeSide({ id, name, address, documents }: MergeSide): string {
  const written = address === '' || address === name ? name : `${name} <${address}>`;
  return `${String(id).padStart(7)}  ${written}, ${formatCount(documents, 'document')}`;
}

function describeOffers({ total, strong, offers }: MergeOffers): string {
  if (total === 0) return 'No two people look like one.';
  const blocks = offers.map((offer) =>
    [
      ...offer.people.map(describeSide),
      `         For${offer.strong ? ' (strong)' : ''}: ${offer.for.join(' ')}`,
      ...(offer.against.length > 0 ? [`         Against: ${offer.against.join(' ')}`] : []),
    ].join('\n'),
  );
  const summary = `${offers.length} of ${formatCount(total, 'likely merge')}, with ${strong} strong in all.`;
  return [...blocks, `${summary} Answer with --accept A B or --refuse A B, by number or address.`].join(
    '\n\n',
  );
}

async function runMerges(path: string, flags: MergesFlags): Promise<void> {
  const { accept, refuse, acceptStrong, limit, only } = flags;
  if ([accept, refuse, acceptStrong, limit].filter((flag) => flag !== undefined).length > 1)
    throw new SkeinError('usage', 'Give only one of --limit, --accept, --refuse and --accept-strong.');
  const pair = accept ?? refuse;
  if (pair) {
    if (pair.length !== 2) throw new SkeinError('usage', '--accept and --refuse each take two people.');
    await edit(path, flags, async (project) =>
      project.call(accept ? 'merges.accept' : 'merges.refuse', { people: await findPeople(project, pair) }),
    );
  } else if (acceptStrong) {
    const result = await withProject(path, (project) => project.call('merges.acceptStrong', { only }));
    print(flags, result, ({ merged }) => `Accepted ${formatCount(merged, 'likely merge')}.`);
  } else
    print(
      flags,
      await withProject(path, (project) => project.call('merges.offers', { limit, only })),
      describeOffers,
    );
}

export function addPeopleCommands(program: Command): void {
  program
    .command('merges')
    .description(
      'List the people and firms that are likely to be one, with the evidence, and accept or refuse.',
    )
    .argument('<project>')
    .option('--limit <number>', 'List this many; by default 100.', parseNumber)
    .addOption(
      new Option('--only <kind>', 'List or accept only firms, or only people.').choices(['owners', 'people']),
    )
    .option('--accept <people...>', 'Merge these two, by number or address.')
    .option('--refuse <people...>', 'Never offer these two again.')
    .option('--accept-strong', 'Accept every strong offer, as one edit.')
    .action(runMerges);
  program
    .command('merge')
    .description('Make several people one.')
    .argument('<project>')
    .argument('<addresses...>', 'The others join the first.')
    .action((path: string, addresses: string[], flags: Flags) =>
      edit(path, flags, async (project) => {
        if (addresses.length < 2) throw new SkeinError('usage', 'Give two addresses or more.');
        const people = [...new Set(await findPeople(project, addresses))];
        if (people.length < 2) throw new SkeinError('input', 'Those are one person already.');
        await project.call('edit.mergePeople', { people });
      }),
    );
  program
    .command('split')
    .description('Take addresses from a person, and make them somebody else.')
    .argument('<project>')
    .argument('<addresses...>')
    .action((path: string, addresses: string[], flags: Flags) =>
      edit(path, flags, async (project) => {
        const found = await Promise.all(addresses.map((address) => findParties(project, address)));
        await project.call('edit.splitPerson', { parties: found.flatMap(({ parties }) => parties) });
      }),
    );
}
