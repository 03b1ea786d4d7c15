import type { Command } from 'commander';
import { clusterRequest, type ClusterResult, type TopicNode } from '../../protocol/clusters.ts';
import { judgeStability } from '../../wording/stability.ts';
import { formatCount, formatPercent } from '../../wording/format.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';

const KEYWORDS_SHOWN = 10;
const PEOPLE_SHOWN = 5;

export function describeClusters(result: ClusterResult): string {
  const { run, fitSeconds, clusters, unassigned, unplacedNames, choice, tree } = result;
  const rows = clusters.map(({ id, size, stability, keywords }) => [
    id,
    size,
    stability === null ? '' : `${judgeStability(stability)}, ${formatPercent(stability)}`,
    keywords.slice(0, KEYWORDS_SHOWN).join(', '),
  ]);
  return [
    `Run ${run}, fitted in ${fitSeconds.toFixed(1)} s.`,
    formatTable(['Cluster', 'Size', 'Stability', 'Keywords'], rows),
    unassigned > 0 && `${formatCount(unassigned, 'document')} fit no cluster.`,
    unplacedNames > 0 &&
      `No cluster clearly takes ${unplacedNames} of your names and notes; skein names lists them.`,
    clusters.some(({ people }) => people) && describePeople(clusters),
    choice && describeChoice(choice),
    tree && describeTree(tree, 0),
  ]
    .filter(Boolean)
    .join('\n\n');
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

export function addCluster(program: Command): void {
  const command = program
    .command('cluster')
    .description('Find the subjects of a project.')
    .argument('<project>')
    .option('--no-map', 'Leave the layout of the map until it is first shown.');
  addFlags(command, clusterRequest).action(async (path: string, flags: Flags & { map: boolean }) => {
    const request = readRequest(clusterRequest, flags);
    const result = await withProject(path, async (project) => {
      const clustered = await launch(project, 'cluster', request);
      if (flags.map) await launch(project, 'layout', { run: clustered.run });
      return clustered;
    });
    print(flags, result, describeClusters);
  });
}
