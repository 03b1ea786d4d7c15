import type { Command } from 'commander';
import type { ProjectService } from '../../project/service.ts';
import type { AnalysisView } from '../../protocol/analyses.ts';
import { SkeinError } from '../../protocol/errors.ts';
import { formatCount } from '../../wording/format.ts';
import { requireAnalysis } from '../analyses.ts';
import { withProject } from '../open-project.ts';
import type { Flags } from '../options.ts';
import { formatTable, print } from '../output.ts';
import { describeNew } from '../../wording/placing.ts';

interface AnalysisFlags extends Flags {
  rename?: string;
  delete?: boolean;
  takeIn?: boolean;
}

/** `newer` counts the documents of later imports that it could take in. */
export type ListedAnalysis = AnalysisView & { newer: number };

export async function listAnalyses(project: ProjectService): Promise<ListedAnalysis[]> {
  const listed: ListedAnalysis[] = [];
  for (const analysis of await project.call('analyses.list', {}))
    listed.push({ ...analysis, newer: await project.call('analyses.newer', { id: analysis.id }) });
  return listed;
}

export function describeAnalyses(analyses: ListedAnalysis[]): string {
  const rows = analyses.map(({ name, parent, documents, setAside, newer, run, chosenBy }) => [
    name,
    documents,
    setAside,
    newer,
    run ?? '',
    analyses.find(({ id }) => id === parent)?.name ?? '',
    chosenBy,
  ]);
  return formatTable(
    ['Analysis', 'Documents', 'Of those set aside', 'To take in', 'Current run', 'Made from', 'Chosen by'],
    rows,
  );
}

async function change(
  project: ProjectService,
  { id, name, run }: AnalysisView,
  { rename, takeIn }: AnalysisFlags,
): Promise<{ done: string; added?: number }> {
  if (rename !== undefined) {
    await project.call('analyses.rename', { id, name: rename });
    return { done: `Renamed “${name}”.` };
  }
  if (takeIn) {
    const { added } = await project.call('analyses.takeIn', { id });
    const view = added > 0 && run !== null ? await project.call('runs.get', { run }) : null;
    const next = view ? ` ${describeNew(view.new)}` : '';
    return { added, done: `“${name}” took in ${formatCount(added, 'document')}.${next}` };
  }
  await project.call('analyses.delete', { id });
  return {
    done: `Deleted “${name}” and any analysis made from it, but no document; “skein undo” brings it back.`,
  };
}

export function addAnalysis(program: Command): void {
  program
    .command('analysis')
    .description('Rename or delete an analysis, or add later imports to it. “cluster --analysis” makes one.')
    .argument('<project>')
    .argument('<name>')
    .option('--take-in', 'Add the documents of later imports that pass its filter.')
    .option('--rename <name>', 'Give it another name.')
    .option('--delete', 'Delete it, with the analyses that were made from it.')
    .action(async (path: string, name: string, flags: AnalysisFlags) => {
      if ([flags.takeIn, flags.rename, flags.delete].filter((flag) => flag !== undefined).length !== 1)
        throw new SkeinError('usage', 'Give one of --take-in, --rename and --delete.');
      const { done, ...result } = await withProject(path, async (project) => ({
        ...(await change(project, await requireAnalysis(project, name), flags)),
        analyses: await listAnalyses(project),
      }));
      print(flags, result, ({ analyses }) => `${done}\n\n${describeAnalyses(analyses)}`);
    });
}
