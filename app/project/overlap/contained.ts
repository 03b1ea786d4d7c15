import { listSetAside } from '../../store/overlap/overlap.ts';
import type { Project } from '../../store/project.ts';
import { readPairs } from './pairs.ts';

/** From each of `listed` that another of them contains to the latest such. One that is set aside contains nothing. */
export function containedAmong(project: Project, listed: Int32Array): Map<number, number> {
  const { documents, others } = readPairs(project, 'contained');
  const [members, setAside] = [new Set(listed), listSetAside(project)];
  const found = new Map<number, number>();
  documents.forEach((document, at) => {
    const container = others[at];
    if (!found.has(document) && members.has(document) && members.has(container) && !setAside.has(container))
      found.set(document, container);
  });
  return found;
}

/** Those that any message of the project contains, unless it is set aside. */
export function listContained(project: Project): Int32Array {
  const { documents, others } = readPairs(project, 'contained');
  const setAside = listSetAside(project);
  return documents.filter((_, at) => !setAside.has(others[at]));
}
