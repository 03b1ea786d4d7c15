import type { Command } from 'commander';
import { clusterRequest, type ClusterResult } from '../../protocol/clustering.ts';
import { launch, withProject } from '../open-project.ts';
import { addFlags, type Flags, readRequest } from '../options.ts';
import { formatTable, print } from '../output.ts';

const KEYWORDS_SHOWN = 10;

export function describeClusters({ run, fitSeconds, clusters }: ClusterResult): string {
  const rows = clusters.map(({ id, size, keywords }) => [
    id,
    size,
    keywords.slice(0, KEYWORDS_SHOWN).join(', '),
  ]);
  return `Run ${run}, fitted in ${fitSeconds.toFixed(1)} s.\n${formatTable(['Cluster', 'Size', 'Keywords'], rows)}`;
}

export function addCluster(program: Command): void {
  const command = program
    .command('cluster')
    .description('Find the subjects of a project.')
    .argument('<project>');
  addFlags(command, clusterRequest).action(async (path: string, flags: Flags) => {
    const request = readRequest(clusterRequest, flags);
    print(flags, await withProject(path, (project) => launch(project, 'cluster', request)), describeClusters);
  });
}
