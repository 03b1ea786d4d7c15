import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import type { ClusterAnnotation, UnplacedAnnotation } from '../../protocol/annotations.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { analysisFlags, withAnalysis } from '../analyses.ts';
import { addFlags, type Flags, parseNumber } from '../options.ts';
import { formatTable, print } from '../output.ts';

interface NamesFlags extends Flags {
  run?: number;
  cluster?: number;
  name?: string;
  note?: string;
  give?: number;
  discard?: number;
}

interface Names {
  run: number | null;
  clusters: (ClusterAnnotation & { id: number })[];
  unplaced: UnplacedAnnotation[];
}

function checkFlags({ cluster, name, note, give, discard }: NamesFlags): void {
  const writes = (name ?? note) !== undefined;
  if ([writes, give !== undefined, discard !== undefined].filter(Boolean).length > 1)
    throw new SkeinError('usage', 'Make one change at a time: --name and --note, or --give, or --discard.');
  if ((writes || give !== undefined) !== (cluster !== undefined))
    throw new SkeinError('usage', '--cluster goes with --name, --note or --give, and each of them needs it.');
}

async function change(project: ProjectService, run: number | undefined, flags: NamesFlags): Promise<void> {
  const { cluster, name, note, give, discard } = flags;
  if (discard !== undefined) {
    const listed = await project.call('annotations.unplaced', { run });
    if (!listed.some(({ id }) => id === discard))
      throw new SkeinError('input', `The name or note ${discard} is not among those without a cluster here.`);
    await project.call('edit.discardAnnotation', { annotation: discard });
  }
  if (cluster === undefined) return;
  if (run === undefined) throw new SkeinError('input', 'The project has not been clustered yet.');
  if (give === undefined) await project.call('edit.cluster', { run, cluster, name, note });
  else await project.call('edit.placeAnnotation', { run, cluster, annotation: give });
}

async function changeAndList(project: ProjectService, flags: NamesFlags): Promise<Names> {
  const run = (await project.call('runs.get', { run: flags.run }))?.id;
  await change(project, run, flags);
  const view = run === undefined ? null : await project.call('runs.get', { run });
  return {
    run: run ?? null,
    clusters: (view?.clusters ?? [])
      .filter(({ named, note }) => named || note)
      .map(({ id, name, named, note }) => ({ id, name: named ? name : '', note })),
    unplaced: await project.call('annotations.unplaced', { run }),
  };
}

function describeNames({ run, clusters, unplaced }: Names): string {
  const placed = clusters.map(({ id, name, note }) => [id, name, note]);
  const left = unplaced.map(({ id, name, note, documents, nearest }) => [
    id,
    name,
    documents,
    nearest ? `${nearest.documents} in cluster ${nearest.cluster}` : '',
    note,
  ]);
  const sections = [
    placed.length > 0 && `Run ${run}\n${formatTable(['Cluster', 'Name', 'Note'], placed)}`,
    left.length > 0 &&
      `Without a cluster. Place one with --give NUMBER --cluster N.\n${formatTable(['Number', 'Name', 'Documents', 'Now', 'Note'], left)}`,
  ];
  return sections.filter(Boolean).join('\n\n') || 'No cluster has a name or a note.';
}

export function addNames(program: Command): void {
  const command = program
    .command('names')
    .description('List or change the names and notes of clusters, and those that have lost their cluster.')
    .argument('<project>')
    .option('--run <number>', 'By default the current run.', parseNumber)
    .option('--cluster <number>', 'The cluster for --name, --note or --give.', parseNumber)
    .option('--name <text>', 'Name the cluster.')
    .option('--note <text>', 'Replace the note on the cluster.')
    .option('--give <number>', 'Give it a name and note that have no cluster.', parseNumber)
    .option('--discard <number>', 'Discard a name and note that have no cluster.', parseNumber);
  addFlags(command, analysisFlags).action(async (path: string, flags: NamesFlags) => {
    checkFlags(flags);
    print(flags, await withAnalysis(path, flags, (project) => changeAndList(project, flags)), describeNames);
  });
}
