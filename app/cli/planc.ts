import type { ProjectService } from '../project/service.ts';
import { WHOLE_PROJECT } from '../protocol/analyses.ts';
import type { PlancSummary } from '../protocol/planc.ts';
import { formatCount } from '../wording/format.ts';
import { shellLine, windowsLine } from '../wording/shell.ts';
import { printable } from './output.ts';

/** The flags by which a later command means the same documents. */
export async function flagsOfAnalysis(project: ProjectService): Promise<string[]> {
  const { id, name } = await project.call('analyses.resolve', { id: project.analysis });
  return [
    ...(id === WHOLE_PROJECT ? [] : ['--analysis', name]),
    ...(project.withSetAside ? ['--with-set-aside'] : []),
  ];
}

function describeStoring(words: string[]): string {
  const line = process.platform === 'win32' ? windowsLine(words) : shellLine(words);
  return line === undefined
    ? `Then store its result with these words, each quoted as your shell needs:\n  ${words.map(printable).join('\n  ')}`
    : `Then store its result:\n  ${line}`;
}

/** `project` is its path, and the flags of the analysis. */
export function describeHandOver(out: string, planc: PlancSummary, project: string[]): string {
  const { method, documents, terms, grid, command, h } = planc;
  return [
    `Wrote ${out}: ${formatCount(documents, 'document')} and ${formatCount(terms, 'term')}, for ${method === 'joint' ? 'JointNMF' : 'NMF'} on ${grid.join(' × ')} ranks.`,
    `Run PLANC${process.platform === 'win32' ? ', in a POSIX shell' : ''}:\n  ${command}`,
    h && describeStoring(['skein', 'import-factors', ...project, '--h', h]),
  ]
    .filter(Boolean)
    .join('\n\n');
}
