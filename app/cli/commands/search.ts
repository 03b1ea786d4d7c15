import type { Command } from 'commander';
import { z } from 'zod';
import type { DocumentRow } from '../../protocol/documents.ts';
import { order } from '../../protocol/filter.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { describeQuery } from '../../query/describe.ts';
import { parseQuery } from '../../query/parse.ts';
import { describeUnread } from '../../wording/unread.ts';
import { withProject } from '../open-project.ts';
import { describeLeftAside } from '../left-aside.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

const listingFlags = z.object({
  top: z.int().nonnegative().default(20).meta({ label: 'Top', help: 'How many documents to list.' }),
  order: order.default('relevance').meta({ label: 'Order', help: 'Which come first.' }),
});

/** Named as the columns of an export are. */
interface Hit
  extends Record<'id' | 'date' | 'from' | 'title' | 'snippet', string>, Pick<DocumentRow, 'label' | 'tags'> {
  /** Those that match. The snippet is empty where only the name does. */
  attachments: Record<'name' | 'snippet', string>[];
}

const ATTACHMENTS_SHOWN = 3;

function toHit({ key, date, byline, title, snippet, label, tags, ...row }: DocumentRow): Hit {
  return {
    id: key,
    date: date === null ? '' : new Date(date).toISOString(),
    from: byline,
    title,
    snippet,
    label,
    tags,
    attachments: row.attachmentMatches.map((match) => ({ name: match.name, snippet: match.snippet })),
  };
}

function describeHit(row: DocumentRow): string {
  const { attachments } = toHit(row);
  const more = attachments.length - ATTACHMENTS_SHOWN;
  const heading = [row.key, formatDay(row.date), row.byline, ...row.tags.map((tag) => `[${tag}]`)];
  const lines = [
    heading.filter(Boolean).join('  '),
    row.title,
    row.snippet,
    ...attachments
      .slice(0, ATTACHMENTS_SHOWN)
      .map(({ name, snippet }) => (snippet ? `In ${name}: ${snippet}` : `Attached: ${name}`)),
    ...(more > 0 ? [`And ${formatCount(more, 'more attachment')}.`] : []),
  ];
  return `${lines.join('\n  ')}\n`;
}

/** Plain words that arrive as one of several arguments were in quotes, which the shell took away. */
function restoreQuotes(argument: string): string {
  const isQuery = /["“”„()]|\s(?:and|or|not|w\/\d+|pre\/\d+)(?:\s|$)|^not\s|\s(?:-|[\w-]+:)\S/i.test(
    argument,
  );
  return isQuery ? argument : argument.replace(/^([a-z][a-z-]*:(?=\S))?(\S+\s+\S.*)$/i, '$1"$2"');
}

export function addSearch(program: Command): void {
  const command = program
    .command('search')
    .description('Find documents by their words, people, dates or labels.')
    .argument('<project>')
    .argument(
      '[query...]',
      'Words, "phrases", calif*, a w/5 b, AND, OR, NOT, brackets, and fields such as from:kean.',
    );
  addFlags(addFlags(command, listingFlags), selectionFlags, ['query']).action(
    async (path: string, words: string[], flags: Flags) => {
      const { top, order } = readRequest(listingFlags, flags);
      const query = (words.length > 1 ? words.map(restoreQuotes) : words).join(' ');
      const reading = parseQuery(query);
      const { total, setAside, rows, attachments, unfinished } = await withProject(path, async (project) => {
        const filter = await readFilter(project, { ...flags, query });
        const ids = await project.call('documents.find', { filter, order });
        return {
          total: ids.length,
          attachments:
            ids.length === 0
              ? await project.call('ledger.attachments', {
                  filter: { analysis: filter.analysis, withSetAside: filter.withSetAside },
                })
              : undefined,
          setAside: await project.call('setAside.count', { filter }),
          rows: await project.call('documents.rows', { ids: ids.subarray(0, top), query }),
        };
      });
      print(flags, { total, setAside, documents: rows.map(toHit), attachments, unfinished }, () =>
        [
          ...rows.map(describeHit),
          `Found ${formatCount(total, 'document')}. ${reading ? describeQuery(reading) : ''}`,
          ...(attachments?.notRead ? [describeUnread(attachments)] : []),
          describeLeftAside(setAside),
        ]
          .join('\n')
          .trimEnd(),
      );
    },
  );
}
