import type { Project } from '../project.ts';

export function readClassSymbols(project: Project): { document: number; symbol: string }[] {
  return project.rows('SELECT document, symbol FROM classes');
}
