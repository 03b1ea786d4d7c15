import type { Command } from 'commander';
import { z } from 'zod';
import type { ProjectService } from '../../project/service.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { DEFAULT_TARGET_RECALL, type TagProgress, type TagQueue } from '../../protocol/tag-queue.ts';
import { formatCount } from '../../wording/format.ts';
import { describeGain, describeOrder, describeRecall } from '../../wording/tag-queue.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { launch } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';

const flag = (label: string, help: string): z.ZodDefault<z.ZodBoolean> =>
  z.boolean().default(false).meta({ label, help });
const names = (label: string, help: string): z.ZodDefault<z.ZodArray<z.ZodString>> =>
  z.array(z.string()).default([]).meta({ label, help });

const skipContained = flag('Skip contained', 'Leave out each message that a later one wholly contains.');

const reviewFlags = analysisFlags.extend({
  tag: names('Tag', 'The tag to look for.'),
  query: z
    .string()
    .optional()
    .meta({ label: 'Search', help: 'A search to start from, until there are examples.' }),
  within: z
    .string()
    .optional()
    .meta({ label: 'Within', help: 'List only documents that match this search.' }),
  limit: z.int().positive().default(10).meta({ label: 'Limit', help: 'How many documents to list.' }),
  sample: flag('Sample', 'List the next of the random sample that estimates recall.'),
  recall: z
    .number()
    .min(1.5, 'give per cent, such as 80')
    .max(100)
    .default(100 * DEFAULT_TARGET_RECALL)
    .meta({ label: 'Target recall', help: 'The recall to reach, in per cent.' }),
  skipContained,
});

const decideFlags = analysisFlags.extend({
  id: names('Id', 'The document, as review lists it.'),
  yes: names('Yes', 'It should have this tag.'),
  no: names('No', 'It should not have this tag.'),
  sample: flag('Sample', 'It is the next that review --sample lists.'),
  skipContained,
});

interface Listed {
  id: string;
  title: string;
}

/** The random sample has no order to describe. */
interface Listing {
  documents: Listed[];
  waiting?: number;
  tags: (TagProgress | (TagProgress & TagQueue['tags'][number]))[];
}

async function listDocuments(project: ProjectService, ids: Int32Array): Promise<Listed[]> {
  const rows = await project.call('documents.rows', { ids });
  return rows.map(({ key, title }) => ({ id: key, title }));
}

function describeTag(own: Listing['tags'][number]): string {
  const lines = [`“${own.tag}”: ${describeGain(own)}`, describeRecall(own).join(' ')];
  if ('orderedBy' in own) lines.push(describeOrder(own));
  if ('orderedBy' in own && own.isTrainingDue)
    lines.push('Run skein train with this --tag to try LinkedRNN on the new decisions.');
  return lines.join('\n');
}

function describeDocuments(documents: Listed[]): string {
  if (documents.length === 0) return 'Nothing waits for a decision.';
  return formatTable(
    ['Id', 'Title'],
    documents.map(({ id, title }) => [id, title]),
  );
}

async function review(path: string, flags: Flags): Promise<void> {
  const { tag: tags, query, within, limit, sample, recall, skipContained } = readRequest(reviewFlags, flags);
  if (tags.length === 0) throw new SkeinError('usage', 'Give --tag TAG to say what to look for.');
  if (sample && (query ?? within) !== undefined)
    throw new SkeinError('usage', 'A random sample takes no --query or --within.');
  const result = await withAnalysis(path, flags, async (project): Promise<Listing> => {
    const progress = await project.call('queue.progress', { tags, target: recall / 100, skipContained });
    if (sample) {
      const drawn = await project.call('queue.draw', { tags, limit, skipContained });
      return { documents: await listDocuments(project, drawn), tags: progress };
    }
    await launch(project, 'prepareQueue', {});
    const filter = { query: within, ...(skipContained && { skipContained }) };
    const queue = await project.call('queue.next', { tags, query, filter, limit });
    return {
      documents: await listDocuments(project, queue.documents),
      waiting: queue.waiting,
      tags: progress.map((own, at) => ({ ...own, ...queue.tags[at] })),
    };
  });
  print(flags, result, ({ documents, tags }) =>
    [describeDocuments(documents), ...tags.map(describeTag)].join('\n\n'),
  );
}

async function decide(path: string, flags: Flags): Promise<void> {
  const { id: ids, yes, no, sample, skipContained } = readRequest(decideFlags, flags);
  if (ids.length === 0 || yes.length + no.length === 0)
    throw new SkeinError('usage', 'Give --id ID, and --yes TAG or --no TAG.');
  const result = await withAnalysis(path, flags, async (project) => {
    const documents = [...new Set(await project.call('documents.withIds', { ids }))];
    const answers = await project.call('edit.decide', { documents, yes, no, sample, skipContained });
    return { decided: documents.length, ...answers };
  });
  const answers = [...result.yes.map((tag) => `“${tag}”`), ...result.no.map((tag) => `not “${tag}”`)];
  print(
    flags,
    result,
    ({ decided }) => `Decided ${formatCount(decided, 'document')}: ${answers.join(', ')}.`,
  );
}

export function addReview(program: Command): void {
  const listing = program
    .command('review')
    .description('List the documents likeliest to need a tag, with the progress and the estimate of recall.');
  addFlags(listing.argument('<project>'), reviewFlags).action(review);
  const deciding = program
    .command('decide')
    .description('Say yes or no to a tag, for documents that you have read.');
  addFlags(deciding.argument('<project>'), decideFlags).action(decide);
}
