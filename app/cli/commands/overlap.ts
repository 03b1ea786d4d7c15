import type { Command } from 'commander';
import { z } from 'zod';
import type { ProjectService } from '../../project/service.ts';
import type { Filter } from '../../protocol/filter.ts';
import type { DifferencePart } from '../../protocol/overlap.ts';
import { describeDifference } from '../../wording/difference.ts';
import { formatCount } from '../../wording/format.ts';
import { withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

const listingFlags = z.object({
  top: z.int().nonnegative().default(20).meta({ label: 'Top', help: 'How many copies or groups to list.' }),
});

async function listCopies(project: ProjectService, key: string, filter: Filter, flags: Flags): Promise<void> {
  const [id] = await project.call('documents.withIds', { ids: [key] });
  const found = await project.call('overlap.nearCopies', { id, filter });
  const shown = found.slice(0, readRequest(listingFlags, flags).top);
  const rows = await project.call('documents.rows', { ids: shown.map(({ document }) => document) });
  const documents = rows.map((row, at) => ({
    id: row.key,
    date: row.date === null ? '' : new Date(row.date).toISOString(),
    from: row.byline,
    title: row.title,
    resemblance: shown[at].resemblance,
  }));
  const table = formatTable(
    ['Alike, %', 'Id', 'Date', 'From', 'Title'],
    documents.map((row) => [
      Math.floor(100 * row.resemblance),
      row.id,
      row.date.slice(0, 10),
      row.from,
      row.title,
    ]),
  );
  print(flags, { total: found.length, documents }, () =>
    found.length === 0 ? 'It has no near copy.' : `${table}\n\nNear copies: ${formatCount(found.length)}.`,
  );
}

async function listGroups(project: ProjectService, filter: Filter, flags: Flags): Promise<void> {
  const found = await project.call('overlap.groups', { filter });
  const groups: { title: string; documents: string[] }[] = [];
  for (const ids of found.slice(0, readRequest(listingFlags, flags).top)) {
    const rows = await project.call('documents.rows', { ids });
    groups.push({ title: rows[0].title, documents: rows.map(({ key }) => key) });
  }
  const table = formatTable(
    ['Documents', 'Oldest', 'Title'],
    groups.map(({ title, documents }) => [documents.length, documents[0], title]),
  );
  const sum = `${formatCount(found.flat().length, 'document')} in ${formatCount(found.length, 'group')}.`;
  print(flags, { total: found.length, groups }, () =>
    found.length === 0 ? 'There are no near copies.' : `${table}\n\n${sum}`,
  );
}

export function addNearCopies(program: Command): void {
  const command = program
    .command('near-copies')
    .description('List the near copies of a document, or all groups of them.')
    .argument('<project>')
    .argument('[id]', 'As search and exports give it.');
  addFlags(addFlags(command, listingFlags), selectionFlags).action(
    async (path: string, key: string | undefined, flags: Flags) => {
      await withProject(path, async (project) => {
        const filter = await readFilter(project, flags);
        await (key === undefined
          ? listGroups(project, filter, flags)
          : listCopies(project, key, filter, flags));
        return {};
      });
    },
  );
}

const BRACKETS = { same: ['', ''], removed: ['[-', '-]'], added: ['{+', '+}'] };

/** As wdiff writes them. */
function markChanges(parts: DifferencePart[]): string {
  const mark = ({ change, text }: DifferencePart): string => {
    const words = text.trimEnd();
    return BRACKETS[change].join(words) + text.slice(words.length);
  };
  return parts.map(mark).join('').trim();
}

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('Show how two documents differ, word by word: [-taken out-] and {+put in+}.')
    .argument('<project>')
    .argument('<first>', 'An id, as search and exports give it.')
    .argument('<second>')
    .action(async (path: string, first: string, second: string, flags: Flags) => {
      const difference = await withProject(path, async (project) => {
        const [from, to] = await project.call('documents.withIds', { ids: [first, second] });
        return project.call('overlap.difference', { from, to });
      });
      print(flags, difference, ({ title, text }) =>
        [markChanges(title), markChanges(text), describeDifference(difference).join('\n')].join('\n\n'),
      );
    });
}
