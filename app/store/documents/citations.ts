import type { Project } from '../project.ts';

export interface Citation {
  source: number;
  target: number;
  weight: number;
}

/** Those with both ends among `documents`. */
export function* citationsAmong(project: Project, documents: Int32Array): Iterable<Citation> {
  const among = new Set(documents);
  for (const citation of project.each<Citation>('SELECT source, target, weight FROM citations')) {
    if (among.has(citation.source) && among.has(citation.target)) yield citation;
  }
}
