import type { Command } from 'commander';
import { z } from 'zod';
import type { DocumentRow } from '../../protocol/documents.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { order } from '../../protocol/filter.ts';
import { formatCount, formatDay } from '../../wording/format.ts';
import { describeQuery } from '../../query/describe.ts';
import { parseQuery } from '../../query/parse.ts';
import { describeUnread } from '../../wording/unread.ts';
import { withProject } from '../open-project.ts';
import { describeLeftAside } from '../left-aside.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { print } from '../output.ts';
import { describeFacts, factsAsJson } from '../patent-facts.ts';
import { rememberSearch } from '../saved-searches.ts';
import { readFilter, selectionFlags } from '../selecting.ts';
import { searchExpansions } from './search-expansions.ts';
import { searchTerms } from './search-terms.ts';
import { unit as unitSchema } from '../../protocol/families.ts';
import { describeFolded } from '../../wording/families.ts';
import { findFamilies } from '../families.ts';

const listingFlags = z.object({
  top: z.int().nonnegative().default(20).meta({ label: 'Top', help: 'How many documents to list.' }),
  order: order.default('relevance').meta({ label: 'Order', help: 'Which come first.' }),
  unit: unitSchema
    .default('family')
    .meta({ label: 'Unit', help: 'List each patent family once, or every publication.' }),
  recent: z
    .int()
    .positive()
    .optional()
    .meta({ label: 'Recent', help: 'Run this search of the history; 1 is the latest.' }),
  save: z
    .string()
    .optional()
    .meta({ label: 'Save', help: 'Keep the query and the filters under this name.' }),
  replace: z
    .boolean()
    .optional()
    .meta({ label: 'Replace', help: 'With --save, replace the search of that name.' }),
  terms: z
    .string()
    .optional()
    .meta({ label: 'Terms', help: 'Count the hits of each query in this file, which has one a line.' }),
  out: z
    .string()
    .optional()
    .meta({ label: 'File', help: 'With --terms, write the table to this .xlsx or .csv file.' }),
  expand: z
    .boolean()
    .optional()
    .meta({ label: 'Expand', help: 'List what each wildcard stands for, and close spellings, with counts.' }),
  tick: z
    .array(z.string())
    .optional()
    .meta({ label: 'Tick', help: 'With --expand, add this word to the query.' }),
  leave: z
    .array(z.string())
    .optional()
    .meta({ label: 'Leave', help: 'With --expand, take this word out of the query.' }),
});

const NEEDED_FLAGS = { replace: 'save', out: 'terms', tick: 'expand', leave: 'expand' };

function refuseStrayFlags(flags: Flags): void {
  for (const [flag, needed] of Object.entries(NEEDED_FLAGS))
    if (flags[flag] !== undefined && flags[needed] === undefined)
      throw new SkeinError('usage', `--${flag} goes with --${needed}.`);
  const modes = ['save', 'terms', 'expand'].filter((flag) => flags[flag] !== undefined);
  if (modes.length > 1) throw new SkeinError('usage', `--${modes[0]} and --${modes[1]} do not go together.`);
}

/** Named as the columns of an export are. */
interface Hit
  extends Record<'id' | 'date' | 'from' | 'title' | 'snippet', string>, Pick<DocumentRow, 'label' | 'tags'> {
  is_new?: true;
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
    ...(row.isNew && { is_new: true }),
    ...factsAsJson(row.patent),
    attachments: row.attachmentMatches.map((match) => ({ name: match.name, snippet: match.snippet })),
  };
}

function describeHit(row: DocumentRow, folded?: string[]): string {
  const { attachments } = toHit(row);
  const more = attachments.length - ATTACHMENTS_SHOWN;
  const heading = [
    row.key,
    formatDay(row.localDate),
    row.byline,
    row.isNew && '(new)',
    ...row.tags.map((tag) => `[${tag}]`),
  ];
  const lines = [
    heading.filter(Boolean).join('  '),
    row.title,
    ...[describeFacts(row.patent)].filter(Boolean),
    row.snippet,
    ...(folded ? [describeFolded(folded, row.family?.inferred ?? null)] : []),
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
      const { top, order, unit: asked, save, replace, terms, expand } = readRequest(listingFlags, flags);
      refuseStrayFlags(flags);
      const typed = (words.length > 1 ? words.map(restoreQuotes) : words).join(' ');
      const query = parseQuery(typed) && typed;
      if (terms !== undefined) return searchTerms(path, terms, { ...flags, query });
      if (expand) return searchExpansions(path, typed, flags);
      const {
        total,
        unit,
        publications,
        folded,
        found,
        setAside,
        skipped,
        rows,
        attachments,
        reading,
        unfinished,
      } = await withProject(path, async (project) => {
        const filter = await readFilter(project, { ...flags, query });
        const ids = await project.call('documents.find', { filter: { ...filter, unit: asked }, order });
        const families = await findFamilies(project, { ...filter, unit: asked }, ids, { top, order });
        if (save !== undefined) await project.call('edit.saveSearch', { name: save, filter, replace });
        await rememberSearch(project, filter);
        return {
          reading: parseQuery(filter.query ?? ''),
          total: ids.length,
          ...families,
          attachments:
            ids.length === 0
              ? await project.call('ledger.attachments', {
                  filter: { analysis: filter.analysis, withSetAside: filter.withSetAside },
                })
              : undefined,
          setAside: await project.call('setAside.count', { filter }),
          skipped: filter.skipContained && (await project.call('overlap.skipped', { filter })),
          rows: await project.call('documents.rows', {
            ids: ids.subarray(0, top),
            query: filter.query ?? '',
          }),
        };
      });
      const documents = rows.map((row) => ({
        ...toHit(row),
        ...(folded.has(row.id) && { folded: folded.get(row.id), inferred: row.family?.inferred }),
      }));
      print(flags, { total, unit, publications, setAside, skipped, documents, attachments, unfinished }, () =>
        [
          ...rows.map((row) => describeHit(row, folded.get(row.id))),
          `Found ${found}. ${reading ? describeQuery(reading) : ''}`,
          ...(attachments?.notRead ? [describeUnread(attachments)] : []),
          ...(save === undefined ? [] : [`Saved the search as “${save}”.`]),
          ...(skipped ? [`Skipped ${formatCount(skipped, 'message')} that others of these contain.`] : []),
          describeLeftAside(setAside),
        ]
          .join('\n')
          .trimEnd(),
      );
    },
  );
}
