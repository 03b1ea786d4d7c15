import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import type { Searches } from '../../protocol/searches.ts';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { requireSavedSearch } from '../saved-searches.ts';

type SearchesFlags = Flags & { rename?: string; to?: string; delete?: string; clearRecent?: boolean };

async function change(project: ProjectService, flags: SearchesFlags): Promise<void> {
  const idOf = async (name: string): Promise<number> => (await requireSavedSearch(project, name)).id;
  if (flags.rename !== undefined && flags.to !== undefined)
    await project.call('edit.renameSearch', { id: await idOf(flags.rename), name: flags.to });
  if (flags.delete !== undefined) await project.call('edit.deleteSearch', { id: await idOf(flags.delete) });
  if (flags.clearRecent) await project.call('searches.clearRecent', {});
}

function describeSearches({ saved, recent }: Searches): string {
  const named = saved.map(({ name, by, at, description }) => [name, by, at.slice(0, 10), description]);
  const latest = recent.map(({ at, description }, place) => [place + 1, at.slice(0, 10), description]);
  return [
    saved.length > 0
      ? formatTable(['Saved', 'By', 'On', 'Search'], named)
      : 'No search is saved; skein search --save NAME saves one.',
    ...(recent.length > 0 ? [formatTable(['Recent', 'On', 'Search'], latest)] : []),
  ].join('\n\n');
}

export function addSearches(program: Command): void {
  program
    .command('searches')
    .description('List the saved and the recent searches, or rename or delete one.')
    .argument('<project>')
    .option('--rename <name>', 'Rename this saved search.')
    .option('--to <name>', 'Its new name.')
    .option('--delete <name>', 'Delete this saved search.')
    .option('--clear-recent', 'Forget the recent searches.')
    .action(async (path: string, flags: SearchesFlags) => {
      if ((flags.rename === undefined) !== (flags.to === undefined))
        throw new SkeinError('usage', '--rename and --to go together.');
      const searches = await withProject(path, async (project) => {
        await change(project, flags);
        return project.call('searches.list', {});
      });
      print(flags, searches, describeSearches);
    });
}
