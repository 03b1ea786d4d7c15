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
  topic?: number;
  name?: string;
  note?: string;
  give?: number;
  discard?: number;
}

interface Names {
  run: number | null;
  clusters: (ClusterAnnotation & { id: number })[];
  topics: (ClusterAnnotation & { id: number })[];
  unplaced: UnplacedAnnotation[];
}

function checkFlags({ cluster, topic, name, note, give, discard }: NamesFlags): void {
  const writes = (name ?? note) !== undefined;
  if ([writes, give !== undefined, discard !== undefined].filter(Boolean).length > 1)
    throw new SkeinError('usage', 'Make one change at a time: --name and --note, or --give, or --discard.');
  if (cluster !== undefined && topic !== undefined)
    throw new SkeinError('usage', 'Give --cluster or --topic, not both.');
  if ((writes || give !== undefined) !== ((cluster ?? topic) !== undefined))
    throw new SkeinError(
      'usage',
      '--cluster or --topic goes with --name, --note or --give, and each of them needs one.',
    );
}

async function change(project: ProjectService, run: number | undefined, flags: NamesFlags): Promise<void> {
  const { name, note, give, discard } = flags;
  const cluster = flags.cluster ?? flags.topic;
  if (discard !== undefined) {
    const listed = await project.call('annotations.unplaced', { run });
    if (!listed.some(({ id }) => id === discard))
      throw new SkeinError('input', `The name or note ${discard} is not among those without a cluster here.`);
    await project.call('edit.discardAnnotation', { annotation: discard });
  }
  if (cluster === undefined) return;
  if (run === undefined) throw new SkeinError('input', 'The project has not been clustered yet.');
  const node = (await project.call('topics.list', { filter: { run } })).find(({ id }) => id === cluster);
  // As in filters, --topic takes any node.
  if (!node || (flags.cluster !== undefined && node.parent !== null))
    throw new SkeinError(
      'input',
      `Run ${run} has no ${flags.topic === undefined ? 'cluster' : 'topic'} ${cluster}.`,
    );
  if (give === undefined) await project.call('edit.cluster', { run, cluster, name, note });
  else await project.call('edit.placeAnnotation', { run, cluster, annotation: give });
}

async function changeAndList(project: ProjectService, flags: NamesFlags): Promise<Names> {
  const run = (await project.call('runs.get', { run: flags.run }))?.id;
  await change(project, run, flags);
  const nodes = run === undefined ? [] : await project.call('topics.list', { filter: { run } });
  const annotated = (isCluster: boolean): Names['clusters'] =>
    nodes
      .filter(({ parent, named, note }) => (parent === null) === isCluster && (named || note))
      .map(({ id, name, named, note }) => ({ id, name: named ? name : '', note }));
  return {
    run: run ?? null,
    clusters: annotated(true),
    topics: annotated(false),
    unplaced: await project.call('annotations.unplaced', { run }),
  };
}

function describeNames({ run, clusters, topics, unplaced }: Names): string {
  const [placed, below] = [clusters, topics].map((nodes) =>
    nodes.map(({ id, name, note }) => [id, name, note]),
  );
  const left = unplaced.map(({ id, name, note, documents, nearest, topics: near }) => [
    id,
    name,
    documents,
    [
      nearest && `${nearest.documents} in cluster ${nearest.cluster}`,
      near && `${near[0].documents} in topic ${near[0].topic}`,
    ]
      .filter(Boolean)
      .join(', '),
    note,
  ]);
  const sections = [
    placed.length > 0 && `Run ${run}\n${formatTable(['Cluster', 'Name', 'Note'], placed)}`,
    below.length > 0 && `Topics of run ${run}\n${formatTable(['Topic', 'Name', 'Note'], below)}`,
    left.length > 0 &&
      `Without a cluster. Place one with --give NUMBER --cluster N, or --topic ID.\n${formatTable(['Number', 'Name', 'Documents', 'Now', 'Note'], left)}`,
  ];
  return sections.filter(Boolean).join('\n\n') || 'No cluster has a name or a note.';
}

export function addNames(program: Command): void {
  const command = program
    .command('names')
    .description(
      'List or change the names and notes of clusters and topics, and those that have lost their cluster.',
    )
    .argument('<project>')
    .option('--run <number>', 'By default the current run.', parseNumber)
    .option('--cluster <number>', 'The cluster for --name, --note or --give.', parseNumber)
    .option('--topic <id>', 'A topic or a matter, in place of --cluster.', parseNumber)
    .option('--name <text>', 'Name it.')
    .option('--note <text>', 'Replace the note on it.')
    .option('--give <number>', 'Give it a name and note that have no cluster.', parseNumber)
    .option('--discard <number>', 'Discard a name and note that have no cluster.', parseNumber);
  addFlags(command, analysisFlags).action(async (path: string, flags: NamesFlags) => {
    checkFlags(flags);
    print(flags, await withAnalysis(path, flags, (project) => changeAndList(project, flags)), describeNames);
  });
}
