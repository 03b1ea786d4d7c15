// How a command says which analysis it means.

import { z } from 'zod';
import { isSameName } from '../project/analyses/names.ts';
import type { ProjectService } from '../project/service.ts';
import type { AnalysisView } from '../protocol/analyses.ts';
import { SkeinError } from '../protocol/errors.ts';
import { withSetAside } from '../protocol/set-aside.ts';
import { formatCount } from '../wording/format.ts';
import { withProject } from './open-project.ts';
import { type Flags, readRequest } from './options.ts';
import { printable, type Marked } from './output.ts';

export const analysisFlags = z.object({
  analysis: z
    .string()
    .optional()
    .meta({ label: 'Analysis', help: 'Work within this analysis and not the whole project.' }),
  withSetAside,
});

const named = analysisFlags.extend({ run: z.int().optional(), model: z.unknown().optional() });

export async function findAnalysis(project: ProjectService, name: string): Promise<AnalysisView | undefined> {
  return (await project.call('analyses.list', {})).find((analysis) => isSameName(analysis.name, name));
}

export async function requireAnalysis(project: ProjectService, name: string): Promise<AnalysisView> {
  const found = await findAnalysis(project, name);
  if (found) return found;
  const names = (await project.call('analyses.list', {})).map((analysis) => `“${analysis.name}”`);
  throw new SkeinError('input', `The project has no analysis “${name}”; it has ${names.join(', ')}.`);
}

/** From here on the command works within the analysis that its flags name, or that of their run or saved model. */
export async function enterAnalysis(project: ProjectService, flags: Flags): Promise<void> {
  const { analysis: name, run, model } = readRequest(named, flags);
  project.withSetAside = flags.withSetAside === true;
  const id = name === undefined ? undefined : (await requireAnalysis(project, name)).id;
  // To `train` and `evaluate`, a model is a kind and not a number.
  const saved = typeof model === 'number' ? model : undefined;
  const meant = await project.call('analyses.resolve', { id, run, model: saved });
  if (id !== undefined && run !== undefined) {
    const owner = await project.call('analyses.resolve', { run });
    if (owner.id !== id) throw new SkeinError('input', `The analysis “${meant.name}” has no run ${run}.`);
  }
  if (meant.id === project.analysis) return;
  project.analysis = meant.id;
  const newer = await project.call('analyses.newer', { id: meant.id });
  if (newer > 0)
    process.stderr.write(
      printable(
        `“${meant.name}” leaves out ${formatCount(newer, 'matching document')} of later imports; “skein analysis --take-in” adds them.\n`,
      ),
    );
}

/** As `withProject`, within the analysis that the flags mean. */
export function withAnalysis<Value extends object>(
  path: string,
  flags: Flags,
  work: (project: ProjectService) => Promise<Value>,
): Promise<Value & Marked> {
  return withProject(path, async (project) => {
    await enterAnalysis(project, flags);
    return work(project);
  });
}
