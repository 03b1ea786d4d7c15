import type { ProjectService } from '../project/service.ts';
import { WHOLE_PROJECT } from '../protocol/analyses.ts';
import type { PlancSummary } from '../protocol/planc.ts';
import { formatCount } from '../wording/format.ts';
import { shellLine } from '../wording/shell.ts';

/** The flags by which a later command means the same documents. */
export async function flagsOfAnalysis(project: ProjectService): Promise<string[]> {
  const { id, name } = await project.call('analyses.resolve', { id: project.analysis });
  return [
    ...(id === WHOLE_PROJECT ? [] : ['--analysis', name]),
    ...(project.withSetAside ? ['--with-set-aside'] : []),
  ];
}

/** `project` is its path, and the flags of the analysis. */
export function describeHandOver(out: string, planc: PlancSummary, project: string[]): string {
  const { method, documents, terms, grid, command, h } = planc;
  return [
    `Wrote ${out}: ${formatCount(documents, 'document')} and ${formatCount(terms, 'term')}, for ${method === 'joint' ? 'JointNMF' : 'NMF'} on ${grid.join(' × ')} ranks.`,
    `Run PLANC:\n  ${command}`,
    h && `Then store its result:\n  ${shellLine(['skein', 'import-factors', ...project, '--h', h])}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
