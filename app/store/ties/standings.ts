import type { Project } from '../project.ts';

export type StandingKind = 'inside' | 'counsel-domain' | 'counsel-person';

export function readStandings(project: Project, kind: StandingKind): Set<string> {
  return new Set(project.column<string>('SELECT name FROM standings WHERE kind = ? ORDER BY name', kind));
}

export function forgetStandings(project: Project, isLost: (name: string) => boolean): void {
  for (const name of project.column<string>('SELECT name FROM standings').filter(isLost))
    project.run('DELETE FROM standings WHERE name = ?', name);
}
