import { isMember } from '../analyses/analyses.ts';
import type { Project } from '../project.ts';

export function readClassSymbols(project: Project): { document: number; symbol: string }[] {
  return project.rows(`SELECT document, symbol FROM classes WHERE ${isMember(project)}`);
}
