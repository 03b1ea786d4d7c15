import type { Command } from 'commander';
import { z } from 'zod';
import { SkeinError } from '../../protocol/errors.ts';
import type { Tagging } from '../../protocol/tags.ts';
import { formatCount } from '../../wording/format.ts';
import { describeUnseen } from '../../wording/tags.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

const tagFlags = z.object({
  add: z.array(z.string()).default([]).meta({ label: 'Add', help: 'Give them this tag.' }),
  remove: z.array(z.string()).default([]).meta({ label: 'Remove', help: 'Take this tag from them.' }),
  threads: z
    .boolean()
    .default(false)
    .meta({ label: 'Threads', help: 'Also the rest of their threads or patent families.' }),
  dryRun: z.boolean().default(false).meta({ label: 'Dry run', help: 'Only say what would change.' }),
});

function describeTagging(tagging: Tagging, dryRun: boolean): string {
  const { matched, fromThreads, added, removed } = tagging;
  const chosen = matched + fromThreads;
  const rest = (count: number, state: string): string =>
    count < chosen ? `; ${formatCount(chosen - count)} ${state}.` : '.';
  return [
    `Found ${formatCount(matched, 'document')}${fromThreads > 0 ? `, and ${formatCount(fromThreads)} more in their threads or families${describeUnseen(tagging)}` : ''}.`,
    ...added.map(
      ({ tag, count }) =>
        `${dryRun ? 'Would add' : 'Added'} “${tag}” to ${formatCount(count, 'document')}${rest(count, 'had it already')}`,
    ),
    ...removed.map(
      ({ tag, count }) =>
        `${dryRun ? 'Would take' : 'Took'} “${tag}” from ${formatCount(count, 'document')}${rest(count, 'did not have it')}`,
    ),
  ].join('\n');
}

async function listTags(path: string, flags: Flags): Promise<void> {
  const result = await withProject(path, async (project) => {
    const filter = await readFilter(project, flags);
    const counts = await project.call('documents.counts', { filter, facet: 'tag' });
    return { tags: counts.map(({ value, count }) => ({ tag: value, count })) };
  });
  print(flags, result, ({ tags }) =>
    tags.length === 0
      ? 'No tags.'
      : formatTable(
          ['Tag', 'Documents'],
          tags.map(({ tag, count }) => [tag, count]),
        ),
  );
}

export function addTag(program: Command): void {
  const command = program
    .command('tag')
    .description('Add tags to documents, take them away, or list them.')
    .argument('<project>');
  addFlags(command, tagFlags).option('--list', 'Count their tags, and change nothing.');
  addFlags(command, selectionFlags).action(async (path: string, flags: Flags) => {
    const { dryRun, ...request } = readRequest(tagFlags, flags);
    const changes = request.add.length + request.remove.length > 0;
    if (changes === Boolean(flags.list))
      throw new SkeinError(
        'usage',
        'Give --add TAG or --remove TAG to change tags, or else --list to count them.',
      );
    if (!changes && request.threads) throw new SkeinError('usage', '--threads goes with --add or --remove.');
    if (!changes) return listTags(path, flags);
    const result = await withProject(path, async (project) =>
      project.call(dryRun ? 'tags.preview' : 'edit.tag', {
        ...request,
        filter: await readFilter(project, flags),
      }),
    );
    print(flags, result, (tagging) => describeTagging(tagging, dryRun));
  });
}

export function addRenameTag(program: Command): void {
  program
    .command('rename-tag')
    .description('Rename a tag on every document, or merge it into another.')
    .argument('<project>')
    .argument('<tag>')
    .argument('<name>')
    .action(async (path: string, tag: string, name: string, flags: Flags) => {
      const result = await withProject(path, (project) => project.call('edit.renameTag', { tag, name }));
      print(
        flags,
        result,
        (renamed) => `“${tag}” is now “${renamed.tag}” on ${formatCount(renamed.changed, 'document')}.`,
      );
    });
}
