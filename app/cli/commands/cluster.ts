import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import { clusterRequest, type ClusterResult, type TopicNode } from '../../protocol/clusters.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { conditionsOf } from '../../requests/filter.ts';
import { keywordsBeyond } from '../../wording/further-keywords.ts';
import { judgeStability } from '../../wording/stability.ts';
import { formatCount, formatPercent } from '../../wording/format.ts';
import { enterAnalysis, findAnalysis } from '../analyses.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print, printable } from '../output.ts';
import { readFilter, selectionFlags } from '../selecting.ts';

interface ClusterFlags extends Flags {
  map: boolean;
  analysis?: string;
  parent?: string;
}

const KEYWORDS_SHOWN = 5;
const TOPICS_SHOWN = 3;
const PEOPLE_SHOWN = 5;

export function describeClusters(result: ClusterResult): string {
  const { run, fitSeconds, clusters, unassigned, unplacedNames, choice, tree, topics = [] } = result;
  const rows = clusters.map(({ id, size, stability, name, keywords }) => [
    id,
    size,
    stability === null ? '' : `${judgeStability(stability)}, ${formatPercent(stability)}`,
    name,
    keywordsBeyond(name, keywords).slice(0, KEYWORDS_SHOWN).join(', '),
  ]);
  return [
    `Run ${run}, fitted in ${fitSeconds.toFixed(1)} s.`,
    formatTable(['Cluster', 'Size', 'Stability', 'Name', 'Further keywords'], rows),
    unassigned > 0 && `${formatCount(unassigned, 'document')} fit no cluster.`,
    topics.length > 0 && describeTopics(clusters, topics),
    unplacedNames > 0 &&
      `No cluster clearly takes ${unplacedNames} of your names and notes; skein names lists them.`,
    clusters.some(({ people }) => people) && describePeople(clusters),
    choice && describeChoice(choice),
    tree && describeTree(tree, 0),
  ]
    .filter(Boolean)
    .join('\n\n');
}

function describeTopics(
  clusters: ClusterResult['clusters'],
  topics: NonNullable<ClusterResult['topics']>,
): string {
  const childrenOf = Map.groupBy(topics, ({ parent }) => parent);
  const rows = clusters.flatMap((cluster) =>
    (childrenOf.get(cluster.id) ?? [])
      .slice(0, TOPICS_SHOWN)
      .map(({ id, size, name }) => [cluster.id, id, size, name]),
  );
  return [
    formatTable(['Cluster', 'Topic', 'Size', 'Name'], rows),
    `These are ${rows.length} of ${formatCount(topics.length, 'topic')}; skein export --what topics writes them all.`,
  ].join('\n');
}

function describePeople(clusters: ClusterResult['clusters']): string {
  const rows = clusters.map(({ id, people = [] }) => [
    id,
    people.length,
    people.slice(0, PEOPLE_SHOWN).join(', '),
  ]);
  return formatTable(['Cluster', 'People', 'Most central'], rows);
}

function describeChoice(choice: NonNullable<ClusterResult['choice']>): string {
  const scores = choice.map(({ k, score }) => `${k}: ${Math.round(100 * score)}%`);
  return `Similar documents kept together, beyond chance, by number of clusters (set one with --k):\n${scores.join('  ')}`;
}

function describeTree({ keywords, clusters, children }: TopicNode, depth: number): string {
  const line = `${'  '.repeat(depth)}${children.length > 0 ? '+' : clusters.join()} ${keywords.join(', ')}`;
  return [line, ...children.map((child) => describeTree(child, depth + 1))].join('\n');
}

async function enterOrCreateAnalysis(project: ProjectService, flags: ClusterFlags): Promise<void> {
  const { analysis: name, parent } = flags;
  const existing = name === undefined ? undefined : await findAnalysis(project, name);
  const filter = await readFilter(project, { ...flags, analysis: parent });
  if (conditionsOf(filter).length === 0 && parent === undefined) {
    if (flags.run !== undefined)
      throw new SkeinError('usage', '--run only says whose clusters --cluster means.');
    // With no filter, an unknown name is more likely mistyped than new.
    return enterAnalysis(project, flags);
  }
  if (name === undefined)
    throw new SkeinError('usage', 'To cluster some of the documents, name the new analysis with --analysis.');
  if (!existing) {
    const made = await project.call('analyses.create', { name, filter });
    process.stderr.write(
      printable(`Made the analysis “${made.name}” of ${formatCount(made.documents, 'document')}.\n`),
    );
    project.analysis = made.id;
    return;
  }
  // The same command may be run again, as with another number of clusters.
  const asked = await project.call('documents.find', { filter });
  const held = await project.call('documents.find', {
    filter: { analysis: existing.id, withSetAside: filter.withSetAside },
  });
  if (existing.parent !== filter.analysis || asked.toSorted().join() !== held.toSorted().join())
    throw new SkeinError(
      'input',
      `The analysis “${existing.name}” holds other documents than these; leave the filter out, or give a new name and, to narrow it, --parent.`,
    );
  project.analysis = existing.id;
}

export function addCluster(program: Command): void {
  const command = program
    .command('cluster')
    .description('Find the subjects of a project.')
    .argument('<project>')
    .option(
      '--analysis <name>',
      'Cluster this analysis. With a filter, make it from the documents that pass.',
    )
    .option('--parent <name>', 'Choose a new analysis’s documents among this one’s.')
    .option('--no-map', 'Leave the layout of the map until it is first shown.');
  addFlags(addFlags(command, clusterRequest), selectionFlags).action(
    async (path: string, flags: ClusterFlags) => {
      const request = readRequest(clusterRequest, flags);
      const result = await withProject(path, async (project) => {
        await enterOrCreateAnalysis(project, flags);
        const clustered = await launch(project, 'cluster', request);
        if (flags.map) await launch(project, 'layout', { run: clustered.run });
        return clustered;
      });
      print(flags, result, describeClusters);
    },
  );
}
